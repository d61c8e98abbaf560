"""Where outside players' processes start, as the manual gives it."""

import pytest

from simulator.batch.scenarios.chunks import chunk_requests
from simulator.batch.scenarios.planning import Overrides, plan_run
from tests.support import write

STARTS = {
    "python:bot.py:Bot": [0, 8, 32, 64, 128, 192, 256, 384, 512, 768],
    "exec:./bot": [0, 8, 32, 128, 512],
    "exec:java Bot.java": [0, 512],
}


def starts(bots, **overrides):
    write("bot.py", "class Bot: pass")
    scenarios = plan_run(["dungeon"], Overrides(bots=bots, **overrides))
    requests = list(chunk_requests(scenarios, False, {}, lambda pairing: True))
    return [[each.first for each in requests if each.pairing is pairing] for pairing in scenarios[0].pairings]


@pytest.mark.parametrize("bot", STARTS)
def test_a_bot_starts_at_the_same_matches_in_a_longer_run_and_beside_others(bot):
    assert starts([bot]) == [STARTS[bot]]
    assert starts([bot], matches=50_000)[0][: len(STARTS[bot])] == STARTS[bot]
    assert starts([bot, *(other for other in STARTS if other != bot), "hunter"])[0] == STARTS[bot]


def test_a_jvm_starts_only_a_few_times_in_a_large_run():
    assert starts(["exec:java Bot.java"], matches=40_000) == [[0, 512, 16_384, 32_768]]
