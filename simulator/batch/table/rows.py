"""The matches of a saved run in the order of their numbers, a chunk at a time or all at once."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.batch.saved.reading import SavedRun
from simulator.batch.table.columns import NO_VALUE, Column, columns_of
from simulator.batch.table.conditions import Condition
from simulator.storage.chunk import Numbers


def select(run: SavedRun, columns: Sequence[Column], where: Sequence[Condition] = ()) -> Iterator[list[Numbers]]:
    """For each chunk, each column's values in the matches that meet every condition."""
    for pairing, chunk in run.chunks_by_number():
        fits = np.ones(len(chunk), bool)
        for condition in where:
            if fits.any():
                fits &= condition.holds(pairing, chunk)
        if fits.any():
            yield [column.values(pairing, chunk)[fits] for column in columns]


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
