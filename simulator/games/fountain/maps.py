"""Cavern files, and the built-in caverns."""

from simulator.core.grid import Position
from simulator.core.maptext import (
    Grid,
    Line,
    filled_lines,
    map_name,
    take_header,
    whole_number,
)
from simulator.core.text import counted
from simulator.games.fountain.cavern import MAX_SIDE, ROOM_CHARS, Cavern, Scatter

DEFAULT_ARROWS = 5


def read_cavern(text: str) -> Cavern:
    lines = filled_lines(text, MAX_SIDE)
    header = take_header(lines, ("name", "arrows"))
    arrows = whole_number("arrows", header["arrows"]) if "arrows" in header else None
    indent = min((len(line.text) - len(line.text.lstrip()) for line in lines), default=0)
    grid = Grid.read([Line(line.number, line.text[indent:]) for line in lines], ROOM_CHARS, MAX_SIDE)
    width = len(grid.rows[0])
    for index, row in enumerate(grid.rows):
        if len(row) != width:
            rooms = counted(len(row), "room")
            cause = f"a cavern must be a full rectangle, but this row has {rooms} and the first has {width}"
            raise grid.fault(cause, Position(index, min(len(row), width)))
    grid.at_most_one("E")
    grid.at_most_one("F")
    if arrows is None:
        arrows = DEFAULT_ARROWS if any("M" in row or "A" in row for row in grid.rows) else 0
    return Cavern(map_name(header), arrows, grid.rows)


def _drawn(name: str, side: int, scatter: Scatter) -> Cavern:
    return Cavern(name, DEFAULT_ARROWS, ("E".ljust(side, "."), *["." * side] * (side - 1)), scatter)


BUILT_IN: dict[str, Cavern | str] = {
    "classic": "name classic\nE.F.\n....\n....\n....\n",
    "small": _drawn("small", 4, Scatter(pits=1, maelstroms=1, amaroks=1)),
    "medium": _drawn("medium", 6, Scatter(pits=2, maelstroms=1, amaroks=2)),
    "large": _drawn("large", 8, Scatter(pits=4, maelstroms=2, amaroks=3)),
}
