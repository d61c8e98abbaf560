"""Dungeon map files, as people really write them."""

import re
from pathlib import Path

from attrs import frozen

from simulator.core.errors import InputError
from simulator.core.limits import check_range
from simulator.core.maptext import LARGEST_NUMBER, Grid, Line, filled_lines, map_name, take_header, whole_number
from simulator.games.dungeon.board import MAX_SIDE, TILE_CHARS, Board
from simulator.games.dungeon.starts import Dungeon, StartError

BUILT_IN = {
    name: (Path(__file__).parent / "builtin" / f"{name}.txt").read_text("utf-8")
    for name in ("small", "medium", "large")
}
_BARE_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*")


@frozen
class Options:
    win: int | None = None  # supplies or overrides a file's win line

    def __attrs_post_init__(self) -> None:
        check_range("win", self.win or 0, 0, LARGEST_NUMBER)


NO_OPTIONS = Options()


def read_dungeon(text: str, options: Options = NO_OPTIONS) -> Dungeon:
    """Read a map file's text."""
    lines = _with_bare_lines_named(filled_lines(text, MAX_SIDE))
    header = take_header(lines, ("name", "win"))
    if (win := options.win) is None:
        win = whole_number("win", header["win"]) if "win" in header else _refuse_without_win(lines)
    grid = Grid.read(lines, f"{TILE_CHARS}PB ", MAX_SIDE)
    human, bot = grid.at_most_one("P"), grid.at_most_one("B")
    rows = tuple(row.replace("P", ".").replace("B", ".") for row in grid.rows)
    try:
        return Dungeon(Board(map_name(header), win, rows), human, bot)
    except StartError as error:
        assert human is not None
        raise grid.fault(error.cause, human) from None


def _with_bare_lines_named(lines: list[Line]) -> list[Line]:
    """Put `name` before a bare title and `win` before a bare number."""
    head = lines[:2]
    if len(head) == 2 and _is_win_line(head[1]) and _may_be_title(head[0]):
        head[0] = Line(head[0].number, f"name {head[0].text}")
    head = [Line(line.number, f"win {line.text}") if _BARE_NUMBER.fullmatch(line.text) else line for line in head]
    return head + lines[2:]


def _is_win_line(line: Line) -> bool:
    return line.value_of("win") is not None or bool(_BARE_NUMBER.fullmatch(line.text))


def _may_be_title(line: Line) -> bool:
    return line.value_of("name") is None and not _BARE_NUMBER.fullmatch(line.value_of("win") or "")


def _refuse_without_win(below_header: list[Line]) -> int:
    if late := next(filter(_is_win_line, below_header), None):
        cause = f"no win line in the header, which ends here; only a name may stand above the one on line {late.number}"
        raise InputError(cause, below_header[0].number)
    raise InputError("no win line; add one such as 'win 2' above the grid, or give --win N")
