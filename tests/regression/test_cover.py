"""The whole search runs in CI, as `cover --check`. These tests make do with a short one."""

import shutil
from pathlib import Path

import pytest

import simulator
from tests.plug_ins import NIM, edited, install
from tests.support import ROOT, cli, entries, spawn, write

STORY = ROOT / "replays" / "fountain" / "classic.jsonl"


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr("simulator.regression.cover.search.TRIALS", 3_000)


def contents(folder="goldens"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_it_fills_a_folder_once_and_mends_a_gap():
    assert "In no replay the bot's HELLO is answered" in cli("cover", "dungeon", "goldens", "--check", status=1).stdout
    assert not Path("goldens").exists()
    cli("cover", "dungeon", "goldens")
    filled = contents()
    cli("verify", "goldens", "--players")
    assert cli("cover", "dungeon", "goldens").stdout.endswith(f"in {len(filled)} replays; none added.\n")
    assert contents() == filled

    lost = next(Path("goldens").glob("human-move-success-ends-caught*"))
    lost.unlink()
    said = cli("cover", "dungeon", "goldens", "--check", status=1).stdout
    assert """In no replay the human's MOVE is answered "Success" and ends the game as caught""" in said
    assert not lost.exists()
    cli("cover", "dungeon", "goldens")
    assert contents() == filled


def test_a_name_that_is_taken_is_left_alone():
    cli("cover", "dungeon", "first")
    name = min(contents("first"))
    shutil.copy(STORY, write(Path("goldens", name), ""))
    write("goldens/notes.jsonl", "mine")
    assert "Not counted: " in cli("cover", "dungeon", "goldens").stderr
    assert (contents()[name], contents()["notes.jsonl"]) == (STORY.read_bytes(), b"mine")
    assert len(contents()) == len(contents("first")) + 2
    assert "1 file in it cannot be read" in cli("cover", "dungeon", "goldens", "--check", status=1).stdout


def test_the_seed_fixes_the_search():
    for folder, seed in (("one", 5), ("same", 5), ("other", 6)):
        cli("cover", "fountain", folder, "--seed", seed)
    assert contents("one") == contents("same") != contents("other")


def test_it_keeps_to_its_limits_and_still_adds_nothing_twice(monkeypatch):
    monkeypatch.setattr("simulator.regression.cover.folder.MOST_BYTES", 20_000)
    assert "some is left out" in cli("cover", "fountain", "goldens").stderr
    assert 10_000 < sum(map(len, contents().values())) <= 20_000
    cli("cover", "fountain", "goldens", "--check")


def test_nothing_is_added_while_the_rules_contradict_a_replay():
    write("goldens/old.jsonl", STORY.read_text().replace("You enable", "You open"))
    assert "simulator verify goldens" in cli("cover", "fountain", "goldens", status=1).stdout
    assert list(contents()) == ["old.jsonl"]


def test_a_file_is_no_folder():
    assert "no folder" in cli("cover", "dungeon", write("goldens", "mine"), status=2).stderr


def test_a_plug_in_stays_covered_when_it_is_rewritten_and_not_when_it_changes(monkeypatch):
    def release(*replacements):
        short = "\nimport simulator.regression.cover.search as search\nsearch.PATIENCE = 3_000\n"
        install(monkeypatch, "nim", edited(NIM, *replacements) + short, {"simulator.games": {"nim": "nim:GAME"}})

    release()
    spawn("cover", "nim", "goldens")
    release(("for count in (1, 2, 3)", "for count in (3, 2, 1)"), ("left ", "remaining "), ("(left,", "(remaining,"))
    spawn("cover", "nim", "goldens", "--check")
    release(("(1, 2, 3)", "(1, 2, 3, 4)"))
    assert "In no replay the bot's take 4" in spawn("cover", "nim", "goldens", "--check", status=1).stdout
    release(("    left =", "    assert (state.sticks, take.code) != (2, 3)\n    left ="))
    said = spawn("cover", "nim", "other", status=2).stderr
    assert "nim raised AssertionError() in nim.py, line " in said and said.endswith("take 3\n")


def test_our_own_goldens_show_the_slips_that_stories_miss():
    seen = set()
    for path in (ROOT / "replays" / "dungeon").iterdir():
        game, setup = simulator.load(path), entries(path)[0]["setup"]
        for event in game.events:
            before, seat = game.describe(event["turn"] - 1), event["by"]
            (row, column), gold, reply = before[seat], before[f"{seat}_gold"], event["reply"][0]
            cases = {
                "gold that is gone": reply.startswith("Fail. Gold") and setup["rows"][row][column] == "G",
                "more than enough": reply == "WIN" and gold > setup["win"],
                "HELLO with gold": event["command"] == "HELLO" and gold > 0,
                "walking into the other": event["changes"].get("outcome") == "caught",
            }
            seen |= {(seat, case) for case, holds in cases.items() if holds}
    assert len(seen) == 2 * len(cases)
