"""Writes what a seat has heard as numbers, for environments, policies and training data alike."""

from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np
from attrs import define
from numpy.typing import NDArray

from simulator.core.errors import InputError, choose
from simulator.core.game import TIMEOUT_CODE, UNFINISHED_CODE, AnyGame
from simulator.core.observations import MEMORY_WORDS, Observations, SeatMemory
from simulator.core.primitives import Ints, clear, ints, section
from simulator.core.result import Result
from simulator.core.vocabulary import Coded
from simulator.match.loop import SILENCE, Relay, samples_of

KINDS = ("reply", "memory")
Observation = NDArray[np.integer[Any]]
Mask = NDArray[np.int8]


@define
class ObservationRows:
    """An observation and an action mask in each row."""

    shows_memory: bool
    numbers: Ints
    masks: bytearray
    has_masks: bool = True  # or else they stay blank

    def write(self, row: int, memory: SeatMemory, reply: object) -> None:
        """Once the memory has heard the reply."""
        if self.shows_memory:
            words = section(self.numbers, row * MEMORY_WORDS, MEMORY_WORDS)
            clear(words)
            memory.write_memory(words)
        else:
            memory.write_reply(reply, self.numbers, row)
        if self.has_masks:
            memory.write_mask(self.masks, row)


@define(kw_only=True)
class ObservingRelay[Event: Coded, Reply](Relay[Event, Reply]):
    """It keeps its player's row up to date. Its codes are the actions, and then one for an invalid command."""

    memory: SeatMemory
    rows: ObservationRows
    row: int
    remembers: bool = True  # it need not, if only the replies are wanted
    bonus: float = 0.0  # the shaped reward of the latest reply

    def begin(self, seed: int, opening: Reply) -> None:
        self.code, self.seed, self.reply, self.bonus = SILENCE, seed, opening, 0.0
        if self.remembers:
            self.memory.begin(opening)
        self.rows.write(self.row, self.memory, opening)

    def hear(self, event: Event, reply: Reply) -> None:
        self.code, self.reply = SILENCE, reply
        if self.remembers:
            self.bonus = self.memory.hear(event, reply)
        self.rows.write(self.row, self.memory, reply)


@cache
def observations_of(game: AnyGame) -> Observations[Any]:
    if game.observations is None:
        raise InputError(f"{game.name} has no observations for learning agents")
    found: Observations[Any] = resolve_name(game.observations)
    return found


def blank_rows(game: AnyGame, kind: str, count: int) -> ObservationRows:
    shows_memory = choose("observation", kind, KINDS) == "memory"
    words = MEMORY_WORDS if shows_memory else len(observations_of(game).highest)
    return ObservationRows(shows_memory, ints(count * words), bytearray(count * len(game.vocabulary.commands)))


def relays_of(game: AnyGame, rows: ObservationRows, maps: Sequence[Any]) -> list[ObservingRelay[Any, Any]]:
    """One for each row."""
    count = len(rows.masks) // len(game.vocabulary.commands)
    memories, blank = observations_of(game).memory.many(count, maps), samples_of(game)[2]
    events = (*game.vocabulary.commands.values(), game.vocabulary.invalid)
    return [ObservingRelay(events, blank, memory=each, rows=rows, row=row) for row, each in enumerate(memories)]


def arrays_of(game: AnyGame, rows: ObservationRows) -> tuple[Observation, Mask]:
    """They share the rows' memory."""
    masks = np.frombuffer(rows.masks, np.int8).reshape(-1, len(game.vocabulary.commands))
    numbers = np.frombuffer(rows.numbers, "u1" if rows.shows_memory else "i4")
    return numbers.reshape(len(masks), -1), masks


def ending_for(seat: int, result: Result, is_out: bool) -> tuple[int, bool]:
    """A seat's last reward, and whether its episode was terminated and not just cut short. `is_out` if it has left."""
    if is_out:
        return -1, True
    return result.score(seat), result.outcome != TIMEOUT_CODE and result.outcome != UNFINISHED_CODE


class Observer:
    """One seat of one game, followed from Python."""

    def __init__(self, game: AnyGame, kind: str) -> None:
        self._game, self._rows = game, blank_rows(game, kind, 1)
        [self._memory] = observations_of(game).memory.many(1, maps=())

    def begin(self, opening: object) -> None:
        self._memory.begin(opening)
        self.reply = opening

    def hear(self, event: object, reply: object) -> float:
        """Gives the shaped reward."""
        self.reply = reply
        return self._memory.hear(event, reply)

    def arrays(self) -> tuple[Observation, Mask]:
        """New ones, of one row each."""
        self._rows.write(0, self._memory, self.reply)
        observations, masks = arrays_of(self._game, self._rows)
        return observations.copy(), masks.copy()
