"""The matches of one chunk, played one after another in one slot. It is both interpreted and compiled."""

from collections.abc import Callable
from typing import Any

from attrs import define

from simulator.core.chance import match_seed
from simulator.core.game import AnyGame
from simulator.core.primitives import Ints, Longs, replaced
from simulator.core.vocabulary import Coded
from simulator.match.loop import AnySlot, loop_of


@define
class Rows:
    """A row for each match."""

    seeds: Longs
    outcomes: bytearray
    lengths: Ints
    deals: Longs
    values: Longs  # of the game's own columns


@define
class Recording[Event: Coded]:
    """Plays both seats, with the events of some matches that follow each other."""

    codes: bytes
    events: tuple[Event, ...]  # by code
    position: int = 0
    end: int = 0  # of the match under way

    def begin(self, seed: int, opening: object) -> None:
        pass

    def act(self) -> Event | None:
        return self.events[self.codes[self.position]] if self.position < self.end else None

    def hear(self, event: Event, reply: object) -> None:
        self.position += 1


@define
class Job[Map]:
    map: Map
    slot: AnySlot
    rows: Rows
    run_seed: int
    first: int  # the index in the pairing of the job's first match
    count: int
    recording: Recording[Any] | None = None  # if the matches are played again, with the deals and lengths in `rows`
    begun: int = 0
    done: int = 0


AnyJob = Job[Any]


def worker_of(game: AnyGame) -> Callable[[AnyJob], None]:
    """The function returns when `count` matches are done, or when a relayed seat must move."""
    deal, set_up, column_values = game.maps.deal, game.maps.set_up, game.columns.values
    loop, blank_deal = loop_of(game), (0,) * game.maps.deal_size
    begin, advance = loop.begin, loop.advance

    def begin_next(job: AnyJob) -> None:
        rows, row, dealt = job.rows, job.done, blank_deal
        seed = rows.seeds[row] = match_seed(job.run_seed, job.first + row)
        if job.recording is None:
            dealt = deal(job.map, seed, job.slot.has_bot)
            if len(dealt) != len(blank_deal):
                raise ValueError("a game's deal must always give the same count of numbers")
            store(rows.deals, row, dealt)
        else:
            for index in range(len(dealt)):
                dealt = replaced(dealt, index, rows.deals[row * len(dealt) + index])
        begin(job.slot, seed, set_up(job.map, dealt))
        job.begun += 1

    def work(job: AnyJob) -> None:
        slot, rows, recording = job.slot, job.rows, job.recording
        while job.done < job.count:
            if job.begun == job.done:
                begin_next(job)
                if recording is not None:
                    recording.position = recording.end
                    recording.end += rows.lengths[job.done]
            if not advance(slot):
                return
            rows.outcomes[job.done], rows.lengths[job.done] = slot.result.outcome, slot.turns
            store(rows.values, job.done, column_values(slot.setup, slot.state))
            slot.log_start += slot.turns
            job.done += 1

    return work


def store(table: Longs, row: int, numbers: tuple[int, ...]) -> None:
    for index in range(len(numbers)):
        table[row * len(numbers) + index] = numbers[index]
