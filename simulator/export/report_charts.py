"""The numbers behind a report's histograms and heat maps."""

import re
from collections.abc import Sequence
from itertools import count

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from simulator.batch.results import wording
from simulator.batch.results.lengths import LengthCounts
from simulator.batch.results.winners import wins_of
from simulator.batch.scenarios.plan import Pairing
from simulator.core.game import HUMAN
from simulator.core.text import counted
from simulator.storage.chunk import Chunk, Numbers

MOST_BARS = 40
MOST_BLOCKS_A_SIDE = 60  # on a larger map, a block of a heat map covers several tiles
MOST_MARKS = 300
END = "end"


@frozen
class Bar:
    height: float  # as a share of the tallest
    hint: str


@frozen
class Histogram:
    bars: list[Bar]
    last_label: str
    tallest: int


def histogram(lengths: LengthCounts) -> Histogram:
    """The longest hundredth goes into one last bar, so that a long tail flattens nothing.

    A bar's width is round, and even: seats alternate, so odd lengths may be far commoner.
    """
    top = lengths.percentile(99)
    widths = (factor * 10**power for power in count() for factor in (1, 2, 5 if power else 4))
    width = next(width for width in widths if top < width * MOST_BARS)
    end = min((top // width + 1) * width, lengths.longest + 1)
    spans = [(low, min(low + width, end)) for low in range(0, end, width)]
    groups = [(lengths.between(low, high), _span(low, high - 1)) for low, high in spans]
    if tail := lengths.between(end, lengths.longest + 1):
        groups.append((tail, f"{end:,} or more"))
    tallest = max(matches for matches, _ in groups)
    bars = [Bar(matches / tallest, f"{span} turns: {counted(matches, 'match', 'matches')}") for matches, span in groups]
    return Histogram(bars, f"{end:,} or more" if tail else f"{end - 1:,}", tallest)


def _span(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"


@frozen
class Block:
    row: int
    column: int
    heat: float  # from 0 to 1
    hint: str


@frozen
class HeatMap:
    title: str
    is_rate: bool
    blocks: list[Block]
    lowest: str
    highest: str


class Places:
    """Counts a pairing's matches and wins by each place that its game's columns name."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self.wins = 0  # the human's, wherever they were
        self.rows: Sequence[str] = pairing.game.columns.backdrop(pairing.map.map)
        self.height, self.width = len(self.rows), max(map(len, self.rows), default=0)
        self.block = -(-max(self.height, self.width, 1) // MOST_BLOCKS_A_SIDE)
        self._across = -(-self.width // self.block)
        names = pairing.game.columns.names if self.rows else ()
        stems = [name.removesuffix("_row") for name in names if name.removesuffix("_row") + "_column" in names]
        self._columns = {stem: (names.index(f"{stem}_row"), names.index(f"{stem}_column")) for stem in stems}
        self._size = self._across * -(-self.height // self.block)
        self._counts = {stem: np.zeros((2, self._size), np.int64) for stem in stems}  # matches, then wins

    def add(self, chunk: Chunk) -> None:
        wins = wins_of(self._pairing, chunk, HUMAN)
        self.wins += int(wins.sum())
        for stem, indexes in self._columns.items():
            row, column = (chunk.columns[:, index].astype(np.int64) for index in indexes)
            is_on_map = (row >= 0) & (row < self.height) & (column >= 0) & (column < self.width)
            blocks = row // self.block * self._across + column // self.block
            for counts, chosen in zip(self._counts[stem], (is_on_map, is_on_map & wins), strict=True):
                counts += np.bincount(blocks[chosen], minlength=self._size)

    @property
    def walls(self) -> str:
        """An SVG path over all that is solid."""
        runs = (
            (number, run) for number, row in enumerate(self.rows) for run in re.finditer("[# ]+", row.ljust(self.width))
        )
        return "".join(f"M{run.start()} {number}h{len(run[0])}v1h-{len(run[0])}z" for number, run in runs)

    @property
    def marks(self) -> list[tuple[int, int, str]]:
        found = [
            (number, mark.start(), mark[0])
            for number, row in enumerate(self.rows)
            for mark in re.finditer("[^#. ]", row)
        ]
        return found if self.block == 1 and len(found) <= MOST_MARKS else []

    def heat_maps(self) -> list[HeatMap]:
        """Where games ended comes first. A place that never varies is left out, except for the start."""
        used = {stem: np.count_nonzero(counts[0]) for stem, counts in self._counts.items()}
        shown = [stem for stem in used if used[stem] > (0 if stem in (END, "start") else 1)]
        return [self._heat_map(stem) for stem in sorted(shown, key=lambda stem: stem != END)]

    def _heat_map(self, stem: str) -> HeatMap:
        places = np.flatnonzero(self._counts[stem][0])
        matches, wins = self._counts[stem][:, places]
        if stem == END:
            # Wins pile up on the exits, so the scale is set by the other endings.
            most = int((matches - wins).max() or matches.max())
            hints = [f"{counted(count, 'match', 'matches')} ended here" for count in matches.tolist()]
            highest = counted(most, "match", "matches") + (" or more" if most < matches.max() else "")
            blocks = self._blocks(places, np.minimum(matches / most, 1), hints)
            return HeatMap("Where the human was at the end", False, blocks, "0", highest)
        rates = wins / matches
        low, high = (rates.min(), rates.max()) if rates.min() < rates.max() else (0, 1)
        hints = [f"won {won:,} of {played:,}" for won, played in zip(wins.tolist(), matches.tolist(), strict=True)]
        place = "starting tile" if stem == "start" else f"{stem.replace('_', ' ')} tile"
        blocks = self._blocks(places, (rates - low) / (high - low), hints)
        return HeatMap(f"The human's win rate by {place}", True, blocks, *(wording.percent(x, 1) for x in (low, high)))

    def _blocks(self, places: Numbers, heats: NDArray[np.float64], hints: list[str]) -> list[Block]:
        rows, columns = ((indexes * self.block).tolist() for indexes in np.divmod(places, self._across))
        return [
            Block(row, column, round(heat, 3), f"({row}, {column}): {hint}")
            for row, column, heat, hint in zip(rows, columns, heats.tolist(), hints, strict=True)
        ]
