"""Files that a release wrote must open in every later one. Never rewrite them: add a folder for a new version."""

import hashlib
import shutil
from pathlib import Path

import pytest

import simulator
from tests.support import ROOT, cli, entries, typed

DIGESTS = {"dungeon.jsonl": "68b15fa40951b3d0", "fountain.jsonl": "2e8152b48bca4f0b", "run.db": "ec39ef509710a1ab"}


@pytest.fixture(autouse=True)
def copies():
    shutil.copytree(ROOT / "tests" / "fixtures" / "version-1", ".", dirs_exist_ok=True)


def test_they_hold_and_update_leaves_them_alone():
    assert "3 ok" in cli("verify", ".", "--update", "--force").stdout
    assert {name: hashlib.sha256(Path(name).read_bytes()).hexdigest()[:16] for name in DIGESTS} == DIGESTS


@pytest.mark.parametrize("name", ["dungeon.jsonl", "fountain.jsonl"])
def test_a_replay_opens_whole(name):
    cli("export", name, "-o", "again.jsonl")
    assert entries("again.jsonl") == entries(name)
    cli("resume", name, "--turn", 2, "--record", "branch.jsonl", input=typed("quit"))


def test_a_saved_run_opens_whole():
    listing = [line.split() for line in cli("list", "run.db").stdout.splitlines()[1:]]
    assert len(listing) == 40
    assert "forfeit" in {outcome for *_, outcome, _, _ in listing}
    for number, *_, outcome, turns, seed in listing:
        game = simulator.load("run.db", int(number))
        assert (game.outcome or "unfinished", game.turn, game.seed) == (outcome, int(turns), int(seed))
    cli("export", "run.db", "-o", "run.html")
    cli("export", "run.db", "-o", "run.csv")
