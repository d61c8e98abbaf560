"""A match that today's rules contradict can still be looked at."""

from pathlib import Path

import pytest
from attrs import evolve

import simulator
from simulator.core.registry import find_game
from simulator.games.dungeon.rules import Kind, Outcome
from tests.support import HALL, cli, entries, json_lines, typed, write

DUNGEON = find_game("dungeon")
REDUCE = DUNGEON.reduce


def gold_kills(setup, state, event):
    after, reply = REDUCE(setup, state, event)
    return evolve(after, outcome=Outcome.CAUGHT) if event.kind == Kind.PICKUP else after, reply


def nobody_leaves(setup, state, event):
    after, reply = REDUCE(setup, state, event)
    return evolve(after, outcome=Outcome.PLAYING), reply


def gold_counts_double(setup, state, event):
    after, reply = REDUCE(setup, state, event)
    return evolve(after, mover=evolve(after.mover, gold=2)) if event.kind == Kind.PICKUP else after, reply


@pytest.fixture
def change_rules(monkeypatch):
    """Once a won game of five turns is saved, in a run and in a replay."""
    write("hall.txt", HALL)
    write("walk.txt", typed("e", "pickup", "e", "e", "quit"))
    players = ("--map", "hall.txt", "--human", "script:walk.txt", "--bot", "none")
    cli("run", "dungeon", *players, "--save", "r.db")
    cli("play", "dungeon", *players, "--record", "g.jsonl")
    return lambda reduce: monkeypatch.setitem(vars(DUNGEON), "reduce", reduce)


@pytest.mark.parametrize(
    ("rules", "turns", "fault"),
    [
        (gold_kills, 1, 'turn 2 ("PICKUP") differs\n  recorded: won after 5 turns, '),
        (nobody_leaves, 4, 'turn 5 ("QUIT") differs\n  recorded: won after 5 turns, '),
        (gold_counts_double, 5, "its last state differs\n  recorded: won after 5 turns, "),
    ],
)
def test_a_saved_match_is_shown_and_exported_up_to_the_fault(change_rules, rules, turns, fault):
    change_rules(rules)
    assert "match 1 differs" in cli("verify", "r.db", status=1).stdout
    shown = cli("replay", "r.db", "--match", 1, status=2)
    assert shown.stdout.count("human> ") == turns
    assert "Outcome" not in shown.stdout
    assert f"r.db: match 1: {fault}" in shown.stderr
    assert json_lines(cli("replay", "r.db", "--match", 1, "--turn", 1, "--json", status=2).stdout)[0]["human"] == [1, 2]
    for output in ("m.txt", "m.html", "m.jsonl"):
        assert fault in cli("export", "r.db", "--match", 1, "-o", output, status=2).stderr
    assert Path("m.txt").read_text().startswith(f"{shown.stdout}Today's rules contradict the record: match 1: {fault}")
    assert "recorded: won after 5 turns" in Path("m.html").read_text("utf-8")
    assert sum("command" in entry for entry in entries("m.jsonl")) == turns
    with pytest.raises(simulator.InputError, match="differs"):
        simulator.load("r.db", 1)


def test_so_is_a_replay(change_rules):
    change_rules(nobody_leaves)
    assert "with the 4 turns before this fault" in cli("export", "g.jsonl", "-o", "g.txt", status=2).stderr
    assert Path("g.txt").read_text().count("human> ") == 4


def test_the_turns_before_the_fault_can_be_branched_from(change_rules):
    change_rules(nobody_leaves)
    cli("resume", "r.db", "--match", 1, "--turn", 4, "--record", "branch.jsonl")
    assert len(entries("branch.jsonl")) == 5
