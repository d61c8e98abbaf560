"""Writes what a seat has heard as numbers, for environments, policies and training data alike."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np
from attrs import define
from numpy.typing import NDArray

from simulator.core.errors import InputError, choose
from simulator.core.game import TIMEOUT_CODE, UNFINISHED_CODE, AnyGame
from simulator.core.observations import MEMORY_WORDS, SIDE, Observations, SeatMemory
from simulator.core.primitives import Ints, ints
from simulator.core.result import Result

KINDS = ("reply", "memory")
Observation = NDArray[np.integer[Any]]
Mask = NDArray[np.int8]


@define
class ObservationRows:
    """An observation and an action mask in each row."""

    shows_memory: bool
    numbers: Ints
    masks: bytearray


@cache
def observations_of(game: AnyGame) -> Observations[Any, Any]:
    if game.observations is None:
        raise InputError(f"{game.name} has no observations for learning agents")
    found: Observations[Any, Any] = resolve_name(game.observations)
    return found


def blank_rows(game: AnyGame, kind: str, count: int) -> ObservationRows:
    shows_memory = choose("observation", kind, KINDS) == "memory"
    words = MEMORY_WORDS if shows_memory else len(observations_of(game).highest)
    return ObservationRows(shows_memory, ints(count * words), bytearray(count * len(game.vocabulary.commands)))


def arrays_of(game: AnyGame, rows: ObservationRows) -> tuple[Observation, Mask]:
    """They share the rows' memory."""
    masks = np.frombuffer(rows.masks, np.int8).reshape(-1, len(game.vocabulary.commands))
    numbers = np.frombuffer(rows.numbers, "u1" if rows.shows_memory else "i4")
    return numbers.reshape(len(masks), -1), masks


@cache
def row_writer_of(game: AnyGame) -> Callable[[ObservationRows, int, SeatMemory, object], None]:
    """The function takes the row's number, and the seat's memory once that has heard the reply. It compiles."""
    write_reply, reply_size = observations_of(game).write_reply, len(observations_of(game).highest)
    commands = len(game.vocabulary.commands)

    def write_row(rows: ObservationRows, row: int, memory: SeatMemory, reply: object) -> None:
        numbers = rows.numbers
        if rows.shows_memory:
            at = row * MEMORY_WORDS
            memory.write_tiles(numbers, at)
            for index in range(SIDE**2, MEMORY_WORDS):
                numbers[at + index] = 0
            memory.write_flags(numbers, at)
        else:
            write_reply(reply, numbers, row * reply_size)
        memory.write_mask(rows.masks, row * commands)

    return write_row


def ending_for(seat: int, result: Result, is_out: bool) -> tuple[int, bool]:
    """A seat's last reward, and whether its episode was terminated and not just cut short. `is_out` if it has left."""
    if is_out:
        return -1, True
    return result.score(seat), result.outcome != TIMEOUT_CODE and result.outcome != UNFINISHED_CODE


class Observer:
    """One seat of one game, followed from Python."""

    def __init__(self, game: AnyGame, kind: str) -> None:
        self._game, self._rows, self._memory = game, blank_rows(game, kind, 1), observations_of(game).memory()

    def begin(self, opening: object) -> None:
        self._memory.begin(opening)
        self.reply = opening

    def hear(self, event: object, reply: object) -> float:
        """Gives the shaped reward."""
        self.reply = reply
        return self._memory.hear(event, reply)

    def arrays(self) -> tuple[Observation, Mask]:
        """New ones, of one row each."""
        row_writer_of(self._game)(self._rows, 0, self._memory, self.reply)
        observations, masks = arrays_of(self._game, self._rows)
        return observations.copy(), masks.copy()
