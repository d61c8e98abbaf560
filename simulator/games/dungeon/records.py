"""The dungeon as files hold it. These keys are part of the replay and run formats."""

from operator import attrgetter

from attrs import frozen

from simulator.core.errors import InputError
from simulator.core.game import HUMAN, Columns, Json
from simulator.core.grid import Position
from simulator.games.dungeon.board import Board
from simulator.games.dungeon.rules import OUTSIDE, Setup, State
lazy from simulator.core.strict import structure


@frozen
class _SetupRecord:
    name: str
    win: int
    rows: tuple[str, ...]
    human: tuple[int, ...]
    bot: tuple[int, ...] | None


def setup_to_json(setup: Setup) -> Json:
    board = setup.board
    starts = {"human": _place(setup.human), "bot": _place(setup.bot)}
    return {"name": board.name, "win": board.win, "rows": list(board.rows), **starts}


def setup_from_json(data: Json) -> Setup:
    record = structure(data, _SetupRecord)
    board = Board(record.name, record.win, record.rows)
    if record.human == record.bot:
        raise InputError("both players start on one tile")
    return Setup(board, _start(board, record.human), OUTSIDE if record.bot is None else _start(board, record.bot))


def _start(board: Board, place: tuple[int, ...]) -> Position:
    if len(place) != 2 or not board.can_stand_on(Position(*place)):
        raise InputError(f"nobody can start at {list(place[:3])}")
    return Position(*place)


def describe(setup: Setup, state: State) -> Json:
    return {
        "human": _place(state.human.at),
        "bot": _place(state.bot.at),
        "human_gold": state.human.gold,
        "bot_gold": state.bot.gold,
        "gold": _gold_left(setup, state),
    }


def changes(setup: Setup, before: State, after: State) -> Json:
    """A turn changes only the mover and the gold, which is much quicker to compare than two descriptions."""
    old, new = before.mover, after.mover if after.seat == before.seat else after.rival
    if old is new:
        return {}
    seat = "human" if before.seat == HUMAN else "bot"
    if old.gold != new.gold:
        return {f"{seat}_gold": new.gold, "gold": _gold_left(setup, after)}
    return {seat: _place(new.at)}


def _place(at: Position) -> list[int] | None:
    return at.as_json() if at.row >= 0 else None


def _gold_left(setup: Setup, state: State) -> list[list[int]]:
    return [at.as_json() for number, at in enumerate(setup.board.gold) if not state.taken.holds(number)]


def column_values(setup: Setup, state: State) -> tuple[int, ...]:
    human, bot_row, bot_column = state.human, max(setup.bot.row, -1), max(setup.bot.column, -1)
    end = human.at
    return setup.human.row, setup.human.column, bot_row, bot_column, end.row, end.column, human.gold, state.bot.gold


COLUMNS = Columns(
    names=(
        *("start_row", "start_column", "bot_start_row", "bot_start_column"),
        *("end_row", "end_column", "human_gold", "bot_gold"),
    ),
    values=column_values,
    backdrop=attrgetter("board.rows"),
    letters={"G": "gold", "E": "exit", "P": "human's start", "B": "bot's start"},
    deaths=("caught",),
)
