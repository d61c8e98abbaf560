"""The matches of a saved run in the order of their numbers, a chunk at a time or all at once."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.batch.saved.reading import SavedRun
from simulator.batch.scenarios.plan import Pairing
from simulator.batch.table.columns import NO_VALUE, Column, columns_of
from simulator.batch.table.conditions import Condition
from simulator.storage.chunk import Chunk, Numbers

LEAST_MATCHES, MOST_TURNS = 1 << 13, 1 << 24  # of the chunks that are worked on


def select(run: SavedRun, columns: Sequence[Column], where: Sequence[Condition] = ()) -> Iterator[list[Numbers]]:
    """For each chunk, each column's values in the matches that meet every condition."""
    for pairing, chunk in _large_chunks(run):
        fits = np.ones(len(chunk), bool)
        for condition in where:
            if fits.any():
                fits &= condition.holds(pairing, chunk)
        if fits.any():
            yield [column.values(pairing, chunk)[fits] for column in columns]


def _large_chunks(run: SavedRun) -> Iterator[tuple[Pairing, Chunk]]:
    """An outside player's are so small that NumPy's cost for each call would take most of the time."""
    for pairing, chunks in groupby(run.chunks_by_number(), itemgetter(0)):
        held: list[Chunk] = []
        matches = turns = 0
        for _, chunk in chunks:
            is_next = not held or pairing.match_number(chunk.first) == pairing.match_number(held[0].first) + matches
            if not is_next or matches >= LEAST_MATCHES or turns >= MOST_TURNS:
                yield pairing, Chunk.joined(held)
                held, matches, turns = [], 0, 0
            held.append(chunk)
            matches, turns = matches + len(chunk), turns + len(chunk.events or b"")
        yield pairing, Chunk.joined(held)


def cells(run: SavedRun, columns: Sequence[Column], where: Sequence[Condition] = ()) -> Iterator[list[list[object]]]:
    """`select`, as numbers and text to be written out."""
    for chunk in select(run, columns, where):
        yield [column.cells(values).tolist() for column, values in zip(columns, chunk, strict=True)]


def arrays(run: SavedRun) -> dict[str, NDArray[Any]]:
    """Numbers are 64 bits wide. As in a data frame, a column with empty cells has floats, and NaN for those."""
    columns = list(columns_of(run.pairings).values())
    chunks = list(select(run, columns))
    table = {}
    for index, column in enumerate(columns):
        values = np.concatenate([np.zeros(0, np.int64), *(chunk[index] for chunk in chunks)])
        if column.texts is not None:
            table[column.name] = column.cells(values)
        else:
            is_missing = values == NO_VALUE
            table[column.name] = np.where(is_missing, np.nan, values) if is_missing.any() else values
    return table
