"""Consecutive matches of one pairing, in columns."""

from functools import cached_property
from typing import Any

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray

Numbers = NDArray[np.integer[Any]]


@frozen
class Incident:
    """What an outside player did in one match that its events' codes cannot hold."""

    offset: int  # of the match in its chunk
    seat: int
    invalid: tuple[str, ...] = ()  # the text of its invalid commands, in order
    forfeit: str | None = None
    details: str = ""


@frozen(eq=False)
class Chunk:
    pairing: int
    first: int  # the index of the first match in its pairing, from 0
    seeds: Numbers
    outcomes: Numbers
    lengths: Numbers
    deals: Numbers  # a row for each match
    columns: Numbers  # likewise
    events: bytes | None  # a code for each turn, unless nobody asked for them
    incidents: tuple[Incident, ...] = ()

    def __len__(self) -> int:
        return len(self.outcomes)

    @cached_property
    def _ends(self) -> Numbers:
        return np.cumsum(self.lengths, dtype=np.int64)

    def events_of(self, offset: int) -> bytes:
        assert self.events is not None
        end = int(self._ends[offset])
        return self.events[end - int(self.lengths[offset]) : end]

    def only(self, offset: int) -> "Chunk":
        """One match by itself, which keeps none of the others in memory."""
        tables = (self.seeds, self.outcomes, self.lengths, self.deals, self.columns)
        events = None if self.events is None else self.events_of(offset)
        incidents = tuple(evolve(each, offset=0) for each in self.incidents if each.offset == offset)
        seeds, outcomes, lengths, deals, columns = (table[offset : offset + 1].copy() for table in tables)
        return Chunk(self.pairing, self.first + offset, seeds, outcomes, lengths, deals, columns, events, incidents)
