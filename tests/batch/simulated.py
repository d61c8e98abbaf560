"""Runs whose matches are drawn from known odds, and not played."""

from functools import cache

import numpy as np

from simulator.batch.results.totals import Results
from simulator.batch.scenarios.chunks import chunk_requests
from simulator.batch.scenarios.planning import Overrides, plan_run
from simulator.storage.chunk import Chunk


@cache
def _scenarios(humans, maps, matches, margin):
    players = [f"p{number}=random" for number in range(humans)]
    return plan_run(["fountain"], Overrides(maps=maps, humans=players, matches=matches, margin=margin))


def simulate(chance, shares, matches, maps=("small",), margin=None, is_luck_shared=False):
    """Human number i wins `shares[i]` of its matches. With shared luck, it fares alike on a seed on every map."""
    scenarios = _scenarios(len(shares), maps, matches, margin)
    results = Results(scenarios)
    codes = {ending.name: code for code, ending in scenarios[0].pairings[0].game.outcomes.items()}
    luck = chance.random((len(shares) * len(maps), matches))
    for request in chunk_requests(scenarios, is_saved=True, done={}, needs=results.needs):
        number, count = request.pairing.number, request.count
        human = (number - 1) % len(shares)
        won = luck[human if is_luck_shared else number - 1, request.first :][:count] < shares[human]
        outcomes = np.where(won, codes["won"], codes["pit"]).astype(np.uint8)
        lengths, zeros = chance.geometric(0.05, count), np.zeros(count, int)
        results.add(Chunk(number, request.first, zeros, outcomes, lengths, zeros[:, None], zeros[:, None], None))
    return results
