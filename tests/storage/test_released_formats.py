"""Files that a release wrote must open in every later one. Never rewrite them: add a folder for a new version."""

import hashlib
import lzma
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import simulator
from simulator.batch.results.totals import Results
from simulator.batch.saved.reading import open_run
from simulator.storage.run_file import RunFile
from tests.support import ROOT, cli, entries, typed, write

FIXTURES = ROOT / "tests" / "fixtures"
DIGESTS = {
    "dungeon.jsonl": "68b15fa40951b3d0",
    "forfeit.jsonl": "d69368ed58aaaf16",
    "fountain.jsonl": "2e8152b48bca4f0b",
    "interrupted.db": "886ca2ae3ee71395",
    "notes.jsonl": "0b93917595133142",
    "outside.db": "94aebbb95a9b0d55",
    "parameters.jsonl": "85b0190a837f9efe",
    "run.db": "ec39ef509710a1ab",
    "torn.jsonl": "a20ceb4eb4b9cefd",
    "unfinished.jsonl": "d12686c7f7a6d37c",
}
WHOLE_REPLAYS = [name for name in DIGESTS if name.endswith(".jsonl") and name != "torn.jsonl"]


@pytest.fixture(autouse=True)
def copies():
    shutil.copytree(FIXTURES / "version-1", ".", dirs_exist_ok=True)


def version_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_they_hold_and_update_leaves_them_alone():
    said = cli("verify", ".", "--update", "--force", status=1).stdout
    assert "9 ok, 1 failed" in said and "FAILED torn.jsonl, line 8: the tail was torn" in said
    assert {name: hashlib.sha256(Path(name).read_bytes()).hexdigest()[:16] for name in DIGESTS} == DIGESTS


@pytest.mark.parametrize("name", WHOLE_REPLAYS)
def test_a_replay_opens_whole_and_is_written_with_the_same_bytes(name):
    cli("export", name, "-o", "again.jsonl")
    assert Path("again.jsonl").read_bytes() == Path(name).read_bytes()
    bot = ["--bot", "chaser"] * (name != "fountain.jsonl")
    cli("resume", name, "--turn", 2, "--record", "branch.jsonl", *bot, input=typed("quit"))
    assert entries("branch.jsonl")[-1] == {"outcome": "quit", "turns": 3}


def test_a_torn_replay_goes_on_from_its_last_whole_line():
    whole = entries("unfinished.jsonl")[:-1]
    cli("resume", "torn.jsonl", "--bot", "chaser", input=typed("quit"))
    mended = entries("torn.jsonl")
    assert (mended[: len(whole)], mended[-1]) == (whole, {"outcome": "quit", "turns": 5})


def test_what_was_an_invalid_command_does_not_become_a_command_with_a_note():
    for game in simulator.load("forfeit.jsonl"), simulator.load("outside.db", 3):
        event = game.events[3]
        assert (event["command"], event["reply"], event.get("note")) == ("MOVE N # north", ["Invalid command"], None)


@pytest.mark.parametrize(("name", "count"), [("run.db", 40), ("outside.db", 12), ("interrupted.db", 148)])
def test_a_saved_run_opens_whole(name, count):
    listing = [line.split() for line in cli("list", name).stdout.splitlines()[1:]]
    assert len(listing) == count
    assert ("forfeit" in {outcome for *_, outcome, _, _ in listing}) == (name != "interrupted.db")
    for number, *_, outcome, turns, seed in listing:
        game = simulator.load(name, int(number))
        assert (game.outcome or "unfinished", game.turn, game.seed) == (outcome, int(turns), int(seed))
    cli("export", name, "-o", "run.html")
    cli("export", name, "-o", "run.csv")


def test_a_run_with_an_outside_bot_gives_the_figures_that_the_release_printed():
    [row] = results_of("outside.db")
    assert (row["turns"], row["outcomes"]) == (254, {"forfeit": 8, "timeout": 4})
    assert row["forfeits"] == [{"by": "bot", "reason": "exited with status 3", "matches": 8}]
    assert row["invalid_commands"] == {"bot": {"count": 60, "first": "MOVE N # north"}}


def test_an_interrupted_run_is_finished_as_an_unbroken_one():
    write("look.py", "class Look:\n    def __init__(self, briefing): ...\n    def act(self, reply): return 'LOOK'\n")
    assert [(row["matches"], row["complete"]) for row in results_of("interrupted.db")] == [(74, False)] * 2
    players = ["--human", "random", "--bot", "chaser", "--bot", "idle=python:look.py:Look"]
    command = ["run", "dungeon", *players, "--matches", 200, "--max-turns", 6, "--interpret", "--workers", 1, "--json"]
    assert cli(*command, "--save", "interrupted.db", "--continue").stdout == cli(*command).stdout


def test_a_new_run_of_version_1_has_its_keys_in_the_released_order():
    cli("run", "dungeon", "--bot", "chaser", "--matches", 1, "--save", "new.db")
    with RunFile(Path("run.db")) as released, RunFile(Path("new.db")) as new:
        was, now = (re.findall(r'"(\w+)":', file.pairings[0][-1]) for file in (released, new))
    assert now == was
    assert version_of("new.db") == 1


def test_notes_make_a_run_one_of_version_2():
    write(
        "bot.py", "class Bot:\n    def __init__(self, briefing): ...\n    def act(self, reply): return 'LOOK # why'\n"
    )
    command = ["run", "dungeon", "--bot", "python:bot.py:Bot", "--matches", 1, "--max-turns", 2, "--interpret"]
    cli(*command, "--save", "new.db")
    assert version_of("new.db") == 2


def results_in(name):
    return results_of(shutil.copy(FIXTURES / "version-2" / name, "."))


def results_of(path):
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


def test_a_run_of_version_2_with_notes_and_extra_lines_opens_whole():
    [row] = results_in("notes.db")
    assert row["extra_lines"] == {"bot": {"count": 9, "first": "LOOK"}}
    assert [event.get("note") for event in simulator.load("notes.db", 3).events] == [None, "once"] * 3


def test_a_sweep_of_version_2_opens_whole():
    assert [row["turns"] for row in results_in("parameters.db")] == [427, 447]
    cli("export", "parameters.db", "--match", 4, "-o", "match.jsonl")
    assert entries("match.jsonl")[0]["parameters"] == {"human": "caution=80"}


def test_a_tournament_of_version_2_opens_whole():
    assert [row["matches"] for row in results_in("tournament.db")] == [2, 2]
    assert "never answered: it exited with status 1" in Path("run.html").read_text("utf-8")


def test_a_run_of_version_2_whose_pairings_share_a_map_opens_whole():
    Path("wide.db").write_bytes(lzma.decompress((FIXTURES / "version-2" / "wide.db.xz").read_bytes()))
    assert simulator.matches("wide.db")["match"].tolist() == list(range(1, 1025))
    assert simulator.load("wide.db", 1024).describe()["bot"] == [0, 3]
