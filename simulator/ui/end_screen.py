"""What a terminal shows when play stops: how it went, the revealed map, and what to type next."""

from pathlib import Path

from simulator.core.frames import CELL_WIDTH, Line, Span, Tone, toned
from simulator.core.game import BOT, HUMAN
from simulator.core.shell import join_command
from simulator.core.text import split_lines
from simulator.match.match import Match
from simulator.match.seats import built_in_player
from simulator.match.transcript import verdict
from simulator.match.views import View
from simulator.ui.frame_history import histories_of
from simulator.ui.printer import Printer

TALLEST_MAP = 40


def has_outside_bot(match: Match) -> bool:
    """Whether `resume` will ask for `--bot`."""
    return match.config.has_bot and built_in_player(match, BOT) is None


def shell_command(verb: str, path: Path, *options: object) -> str:
    file = f"./{path}" if str(path).startswith("-") else str(path)
    return join_command(["simulator", verb, file, *map(str, options)])


def print_end_screen(printer: Printer, match: Match, path: Path, seconds: float, bot: str | None, screen: bool) -> None:
    """`bot` is what the user gave for `--bot`. A game that can go on keeps its secrets."""
    as_before = ["--bot", bot or "PLAYER"] if has_outside_bot(match) else []
    as_before += ["--screen"] if screen else []
    if not match.is_over:
        printer.lines([toned("The game is saved.", Tone.NARRATIVE)])
        printer.lines(_suggestion("Go on", shell_command("resume", path, *as_before)))
        return
    if match.forfeit and match.forfeit.details:
        printer.lines(toned(line, Tone.FAINT) for line in split_lines(match.forfeit.details))
    printer.lines([(), *_revealed_map(match, printer.width), ()])
    printer.paragraph(f"Outcome: {verdict(match)}. Time: {_duration(seconds)}.", Tone.NARRATIVE)
    printer.lines(_suggestion("Watch it", shell_command("replay", path)))
    if match.result.winner != HUMAN and (turn := match.timeline.last_turn_of(HUMAN)):
        again = shell_command("resume", path, "--turn", turn - 1, *as_before)
        printer.lines(_suggestion("Try the last move again", again))


def _revealed_map(match: Match, width: int) -> list[Line]:
    (history,) = histories_of([View(match, None)])
    if not match.game.picture:
        return [toned(fact) for fact in history.facts(history.last)]
    rows = history.drawing(history.last, TALLEST_MAP, width)
    if len(history.columns) * CELL_WIDTH > width:
        rows = [tuple(Span(text[0], tone) for text, tone in row) for row in rows]
    return [*rows, history.legend()]


def _suggestion(purpose: str, command: str) -> list[Line]:
    """The command has a line to itself, to be copied whole."""
    return [toned(f"{purpose}:"), toned(f"  {command}", Tone.INPUT)]


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
