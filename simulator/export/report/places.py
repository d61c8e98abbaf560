"""Counts a pairing's matches by the places that its game's columns name."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from simulator.batch.results.winners import wins_of
from simulator.batch.scenarios.plan import Pairing
from simulator.core.game import HUMAN, AnyGame
from simulator.storage.chunk import Chunk, Numbers

END = "end"
Tile = tuple[int, int]


class Places:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self.deaths: Counter[Tile] = Counter()
        self.matches: dict[str, Counter[Tile]] = defaultdict(Counter)  # by the stem of two columns, such as "start"
        self.wins: dict[str, Counter[Tile]] = defaultdict(Counter)  # the human's, likewise
        game = pairing.game
        rows = game.columns.backdrop(pairing.map.map)
        self._height, self._width = len(rows), max(map(len, rows), default=0)
        self._columns = _place_columns(game.columns.names if rows else ())
        self._fatal = fatal_outcomes(game)

    def add(self, chunk: Chunk) -> None:
        wins = wins_of(self._pairing, chunk, HUMAN)
        for stem, indexes in self._columns.items():
            tiles = chunk.columns[:, indexes].astype(np.int64)
            if stem == END:
                self._count(tiles[np.isin(chunk.outcomes, self._fatal)], self.deaths)
            else:
                self._count(tiles, self.matches[stem])
                self._count(tiles[wins], self.wins[stem])

    def _count(self, tiles: Numbers, into: Counter[Tile]) -> None:
        rows, columns = tiles.T
        is_on_map = (rows >= 0) & (rows < self._height) & (columns >= 0) & (columns < self._width)
        numbers, counts = np.unique((rows * self._width + columns)[is_on_map], return_counts=True)
        for number, count in zip(numbers.tolist(), counts.tolist(), strict=True):
            into[divmod(number, self._width)] += count


def fatal_outcomes(game: AnyGame) -> list[int]:
    if game.columns.deaths is None:
        return [code for code in game.endings if game.losers[code] == HUMAN]
    return [code for code, ending in game.endings.items() if ending.name in game.columns.deaths]


def _place_columns(names: Sequence[str]) -> dict[str, list[int]]:
    stems = [name.removesuffix("_row") for name in names if name.endswith("_row")]
    return {
        stem: [names.index(f"{stem}_row"), names.index(f"{stem}_column")] for stem in stems if f"{stem}_column" in names
    }
