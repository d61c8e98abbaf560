"""The limits that do not belong to one game. `docs/commands.md` lists them for users."""

from simulator.core.errors import InputError, quoted

COMMAND_LENGTH = 200
NAME_LENGTH = 200
LINE_BYTES = 1 << 20
TEXT_FILE_BYTES = 4 << 20
REPLAY_BYTES = 2 << 30
NESTING = 100
TURNS = 10_000_000
DEFAULT_TURNS = 10_000
PAIRINGS = 100_000
ALTERNATIVES = 1_000  # maps, humans or bots in one scenario
WORKERS = 1_024
MATCHES = 10**12
SEEDS = 10**15  # below this, JSON readers and spreadsheets keep a number whole


def check_range(name: str, value: int, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {quoted(value)}")
    return value


def check_turn_timeout(seconds: float) -> float:
    if not isinstance(seconds, int | float) or not 0 < seconds <= 86_400:
        raise InputError("the turn timeout must be more than 0 seconds, and at most a day")
    return seconds


def check_margin(points: float) -> float:
    if isinstance(points, bool) or not isinstance(points, int | float) or not 0 < points < 100:
        raise InputError(f"the margin must be more than 0 points and less than 100, not {quoted(points)}")
    return float(points)
