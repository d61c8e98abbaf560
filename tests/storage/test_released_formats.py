"""Files that a release wrote must open in every later one. Never rewrite them: add a folder for a new version."""

import hashlib
import re
import shutil
from pathlib import Path

import pytest

import simulator
from simulator.batch.results.totals import Results
from simulator.batch.saved.reading import open_run
from simulator.storage.run_file import RunFile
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


def test_a_new_run_of_version_1_has_its_keys_in_the_released_order():
    cli("run", "dungeon", "--bot", "chaser", "--matches", 1, "--save", "new.db")
    with RunFile(Path("run.db")) as released, RunFile(Path("new.db")) as new:
        was, now = (re.findall(r'"(\w+)":', file.pairings[0][-1]) for file in (released, new))
    assert now == was


def results_in(name):
    path = shutil.copy(ROOT / "tests" / "fixtures" / "version-2" / name, ".")
    assert "1 ok" in cli("verify", path).stdout
    cli("export", path, "-o", "run.html")
    with open_run(Path(path)) as run:
        results = Results(run.scenarios)
        for _, chunk in run.chunks():
            results.add(chunk)
    return results.as_json()


def test_a_grown_run_of_version_2_opens_whole():
    rows = results_in("grown.db")
    assert [(row["bot"], row["matches"], row["passed"]) for row in rows] == [("none", 6, True), ("chaser", 6, True)]
    assert [each["wanted"] for each in rows[0]["expectations"] + rows[0]["skipped"]] == [
        "won in every match",
        "caught in at least 50% of the matches",
    ]
    matches = simulator.matches("grown.db")
    assert matches["match"].tolist() == list(range(1, 13))
    assert matches["bot"].tolist() == ["chaser"] * 4 + ["none"] * 6 + ["chaser"] * 2
    assert simulator.load("grown.db", 12).seed == simulator.load("grown.db", 10).seed


def test_a_run_of_version_2_that_stopped_when_clear_opens_whole():
    rows = results_in("until-clear.db")
    assert [(row["matches"], row["complete"], row.get("verdict")) for row in rows] == [
        (32, True, None),
        (32, True, "better"),
    ]
