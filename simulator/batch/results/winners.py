"""Who won each match of a chunk."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from simulator.batch.scenarios.plan import Pairing
from simulator.core.game import FORFEIT_CODE, NO_SEAT, PLAYING, AnyGame
from simulator.core.result import result_of
from simulator.storage.chunk import Chunk


def winners_of(pairing: Pairing, chunk: Chunk) -> NDArray[np.uint8]:
    """A seat, or `NO_SEAT`."""
    winners: NDArray[np.uint8] = _winners_by_outcome(pairing.game, pairing.has_bot)[chunk.outcomes]
    for incident in chunk.incidents:
        if incident.forfeit:
            winners[incident.offset] = winner_of(pairing, FORFEIT_CODE, incident.seat)
    return winners


def wins_of(pairing: Pairing, chunk: Chunk, seat: int) -> NDArray[np.bool_]:
    wins: NDArray[np.bool_] = winners_of(pairing, chunk) == seat
    return wins


def winner_of(pairing: Pairing, outcome: int, forfeiter: int = NO_SEAT) -> int:
    """Of every match with this outcome, or that this seat forfeited."""
    if forfeiter == NO_SEAT:
        return int(_winners_by_outcome(pairing.game, pairing.has_bot)[outcome])
    return result_of(pairing.game.losers, pairing.has_bot, PLAYING, False, forfeiter).winner


@cache
def _winners_by_outcome(game: AnyGame, has_bot: bool) -> NDArray[np.uint8]:
    winners = np.full(256, NO_SEAT, np.uint8)
    for outcome in game.endings:
        winners[outcome] = result_of(game.losers, has_bot, outcome, False, NO_SEAT).winner
    return winners
