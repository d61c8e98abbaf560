"""Which seat had the last turn of each match. A saved run does not hold that, so it is worked out."""

import numpy as np

from simulator.batch.scenarios.plan import Pairing
from simulator.batch.work.unpacking import folded
from simulator.core.game import BOT, HUMAN, NO_SEAT
from simulator.storage.chunk import Chunk, Numbers


def last_movers(pairing: Pairing, chunk: Chunk) -> Numbers:
    """`NO_SEAT` for a match without a turn. The chunk must have its events."""
    alternation = pairing.game.alternation
    if not pairing.has_bot:
        seats: Numbers = np.full(len(chunk), HUMAN)
    elif alternation is None:
        seats = np.array([folded(pairing, *match)[0].seat for match in _all_but_the_last_turn(chunk)], int)
    else:
        seats = in_alternation(chunk.lengths)
        if alternation.leaving:
            seats[_has_earlier(chunk, pairing.game.vocabulary.commands[alternation.leaving].code)] = HUMAN
    return np.where(chunk.lengths > 0, seats, NO_SEAT)


def in_alternation(lengths: Numbers) -> Numbers:
    """The last movers of matches that both seats stayed in."""
    return np.where(lengths & 1, HUMAN, BOT)


def _has_earlier(chunk: Chunk, code: int) -> Numbers:
    """The offsets of the matches that have this event before their last turn."""
    assert chunk.events is not None
    ends = np.cumsum(chunk.lengths, dtype=np.int64)
    turns = np.flatnonzero(np.frombuffer(chunk.events, np.uint8) == code)
    offsets = np.searchsorted(ends, turns, side="right")
    earlier: Numbers = offsets[turns < ends[offsets] - 1]
    return earlier


def _all_but_the_last_turn(chunk: Chunk) -> list[tuple[tuple[int, ...], bytes]]:
    return [(tuple(deal), chunk.events_of(offset)[:-1]) for offset, deal in enumerate(chunk.deals.tolist())]
