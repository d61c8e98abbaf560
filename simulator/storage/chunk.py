"""Consecutive matches of one pairing, in columns."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray

from simulator.core.answer_times import AnswerTimes

Numbers = NDArray[np.integer[Any]]


@frozen
class Incident:
    """What an outside player did in one match that its events' codes cannot hold."""

    offset: int  # of the match in its chunk
    seat: int
    invalid: tuple[str, ...] = ()  # the text of its invalid commands, in order
    forfeit: str | None = None
    details: str = ""
    notes: tuple[str, ...] = ()  # one for each of its turns, if it gave any
    extra_lines: int = 0  # that it wrote beyond one for each GO
    first_extra: str = ""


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
    answer_times: Mapping[int, AnswerTimes] = {}  # by seat
    trapped: int = 0  # how many matches compiled code left to the interpreter

    def __len__(self) -> int:
        return len(self.outcomes)

    @cached_property
    def _ends(self) -> Numbers:
        return np.cumsum(self.lengths, dtype=np.int64)

    def events_of(self, offset: int) -> bytes:
        assert self.events is not None
        end = int(self._ends[offset])
        return self.events[end - int(self.lengths[offset]) : end]

    @staticmethod
    def joined(chunks: Sequence[Chunk]) -> Chunk:
        """Consecutive chunks of a saved run, as one."""
        start = chunks[0]
        if len(chunks) == 1:
            return start
        tables = [(each.seeds, each.outcomes, each.lengths, each.deals, each.columns) for each in chunks]
        seeds, outcomes, lengths, deals, columns = map(np.concatenate, zip(*tables, strict=True))
        incidents = tuple(
            evolve(each, offset=each.offset + chunk.first - start.first) for chunk in chunks for each in chunk.incidents
        )
        events = b"".join(each.events or b"" for each in chunks)
        return Chunk(start.pairing, start.first, seeds, outcomes, lengths, deals, columns, events, incidents)

    def only(self, offset: int, count: int = 1) -> Chunk:
        """Some matches by themselves, which keep none of the others in memory."""
        kept, tables = (
            range(offset, offset + count),
            (self.seeds, self.outcomes, self.lengths, self.deals, self.columns),
        )
        events = None if self.events is None else b"".join(map(self.events_of, kept))
        incidents = tuple(evolve(each, offset=each.offset - offset) for each in self.incidents if each.offset in kept)
        seeds, outcomes, lengths, deals, columns = (table[offset : offset + count].copy() for table in tables)
        rows = (seeds, outcomes, lengths, deals, columns)
        return Chunk(self.pairing, self.first + offset, *rows, events, incidents, self.answer_times)
