"""The golden replays leave out nothing that the manual tells. `simulator.testing` makes a test of each of them."""

import re

import pytest

import simulator
from simulator.core.registry import find_game
from tests.support import ROOT, entries

REPLAYS = sorted((ROOT / "replays").rglob("*.jsonl"))


@pytest.mark.parametrize("name", ["dungeon", "fountain"])
def test_they_cover_every_command_outcome_and_line_of_the_rules(name):
    game, paths = find_game(name), [path for path in REPLAYS if entries(path)[0]["game"] == name]
    played = [simulator.load(path) for path in paths]
    events = [event for each in played for event in each.events]
    assert {event["command"] for event in events} > set(game.vocabulary.commands)
    assert {each.outcome or "unfinished" for each in played} == {ending.name for ending in game.outcomes.values()}

    seen = [line for each in played for line in each.opening] + [line for event in events for line in event["reply"]]
    seen += [line for ending in game.endings.values() for line in ending.epilogue]
    page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    documented = [
        line for line in re.findall(r"`([^`\n]+)`", page) if re.match(r"[A-Z][a-z]+\b|A [a-z]|WIN|LOSE", line)
    ]
    assert len(documented) > 10
    assert {re.sub(r"\d+", "N", line) for line in documented} <= {re.sub(r"\d+", "N", line) for line in seen}
