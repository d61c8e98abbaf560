"""What stands where, in a game whose set-up draws its map as `rows` and whose state has `[row, column]` positions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from simulator.core.game import SEATS, Json
from simulator.regression.cover.facts import is_position

Cell = tuple[int, int]

_TILE_NAMES = {".": "floor", "#": "wall", " ": "blank"}
NEAR = 2  # steps within which each place of a tile counts; the other player counts one step further


@lru_cache(1024)
def offset(rows: int, columns: int) -> str:
    north_south = f"{abs(rows)} {'north' if rows < 0 else 'south'}" if rows else ""
    east_west = f"{abs(columns)} {'west' if columns < 0 else 'east'}" if columns else ""
    return " and ".join(filter(None, (north_south, east_west))) or "0 steps"


def leap(old: Sequence[int], new: Sequence[int]) -> str:
    rows, columns = new[0] - old[0], new[1] - old[1]
    return offset(rows, columns) if max(abs(rows), abs(columns)) <= NEAR else f"over {NEAR} steps"


def _ring(steps: int) -> list[Cell]:
    around = range(-steps, steps + 1)
    return [(row, column) for row in around for column in around if steps in (abs(row), abs(column))]


_RINGS = [_ring(steps) for steps in range(1, NEAR + 2)]


def tile_name(char: str) -> str:
    return _TILE_NAMES.get(char) or f"'{char}'"


def drawn_tiles(setup: Json) -> dict[Cell, str]:
    """Empty if the set-up draws no map."""
    rows = setup.get("rows")
    if type(rows) is not list or not all(type(row) is str for row in rows):
        return {}
    return {(row, column): tile_name(char) for row, text in enumerate(rows) for column, char in enumerate(text)}


def is_on_the_map(value: object) -> bool:
    return is_position(value) or (type(value) is list and all(map(is_position, value)))


class Terrain:
    """The map and the pieces of one state, as the seat to move stands among them."""

    def __init__(self, tiles: dict[Cell, str], state: Json, mover: str) -> None:
        self._tiles = tiles
        self._pieces: dict[Cell, list[str]] = {}
        self.here: Cell = (state[mover][0], state[mover][1])
        for key in sorted(state):
            if key != mover and is_on_the_map(state[key]):
                for row, column in [state[key]] if is_position(state[key]) else state[key]:
                    self._pieces.setdefault((row, column), []).append(key)

    def tile(self, cell: Cell) -> str:
        """As in "a floor tile with gold"."""
        if cell not in self._tiles:
            return "the outside"
        if pieces := self._pieces.get(cell):
            names = [f"several {key}" if pieces.count(key) > 1 else key for key in dict.fromkeys(pieces)]
            return f"a {self._tiles[cell]} tile with {' and '.join(names)}"
        return f"a bare {self._tiles[cell]} tile"

    def pieces_at(self, cell: Cell) -> list[str]:
        return self._pieces.get(cell, [])

    def surroundings(self) -> Iterator[str]:
        """Where the nearest of each kind lies. One among several that are as near would prove nothing."""
        known = {"bare floor tile"}  # which is everywhere
        for ring in _RINGS:
            places: dict[str, list[Cell]] = {}
            for rows, columns in ring:
                cell = (self.here[0] + rows, self.here[1] + columns)
                for kind in self._pieces.get(cell) or (
                    [f"bare {self._tiles[cell]} tile"] if cell in self._tiles else []
                ):
                    places.setdefault(kind, []).append((rows, columns))
            for kind, cells in places.items():
                if len(cells) == 1 and kind not in known and (ring is not _RINGS[-1] or kind in SEATS):
                    yield f"with the nearest {kind} {offset(*cells[0])}"
            known.update(places)
