"""Who won each match of a chunk."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from simulator.batch.scenarios.plan import Pairing
from simulator.core.game import NO_SEAT, PLAYING, AnyGame
from simulator.core.result import result_of
from simulator.storage.chunk import Chunk


def winners_of(pairing: Pairing, chunk: Chunk) -> NDArray[np.uint8]:
    """A seat, or `NO_SEAT`."""
    game, has_bot = pairing.game, pairing.has_bot
    winners: NDArray[np.uint8] = _winners_by_outcome(game, has_bot)[chunk.outcomes]
    for incident in chunk.incidents:
        if incident.forfeit:
            winners[incident.offset] = result_of(game.losers, has_bot, PLAYING, False, incident.seat).winner
    return winners


@cache
def _winners_by_outcome(game: AnyGame, has_bot: bool) -> NDArray[np.uint8]:
    winners = np.full(256, NO_SEAT, np.uint8)
    for outcome in game.endings:
        winners[outcome] = result_of(game.losers, has_bot, outcome, False, NO_SEAT).winner
    return winners
