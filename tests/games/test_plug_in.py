"""The docs' toy game gets every command through its entry points alone."""

import tomllib
from pathlib import Path

import pytest

from simulator.testing.inherited import TESTS
from tests.plug_ins import install, run_pytest
from tests.support import ROOT, json_lines, spawn, typed, write

NIM = ROOT / "docs" / "examples" / "nim"


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    project = tomllib.loads((NIM / "pyproject.toml").read_text())["project"]
    install(monkeypatch, "nim", (NIM / "nim.py").read_text(), project["entry-points"])


def test_it_is_under_a_hundred_lines():
    assert len((NIM / "nim.py").read_text().splitlines()) < 100


def test_play_replay_verify_and_export():
    write("one.txt", "take 1")
    played = spawn("play", "nim", "--bot", "loop:one.txt", "--record", "g.jsonl", input=typed("TAKE 3", "take 3"))
    assert played.stdout == typed("Sticks left: 7", "Sticks left: 4", "Sticks left: 0", "You win!")
    assert json_lines(spawn("replay", "g.jsonl", "--turn", 2, "--json").stdout)[0]["sticks"] == 3
    assert "won (human took the last stick) after 3 turns" in spawn("verify", "g.jsonl").stdout
    spawn("export", "g.jsonl", "-o", "g.html")
    assert "nim" in spawn("list").stdout


def test_run_save_and_report():
    [row] = json_lines(spawn("run", "nim", "--map", "large", "--matches", 200, "--save", "r.db", "--json").stdout)
    assert (set(row["outcomes"]), row["matches"]) == ({"won", "lost"}, 200)
    assert "200 matches" in spawn("verify", "r.db", "--players").stdout
    assert "Outcome: " in spawn("replay", "r.db", "--match", 200).stdout
    spawn("export", "r.db", "-o", "r.html")
    spawn("export", "r.db", "-o", "r.csv")


def test_it_inherits_the_tests_of_every_game():
    write("goldens/many.toml", 'game = "nim"\nmatches = 20\n[[expect]]\noutcome = "timeout"\nat_most = 0\n')
    assert f" {1 + len(TESTS)} passed in " in run_pytest("goldens")


def with_setup(fields, value):
    """Nim, with a set-up that is no map."""
    source = (
        (NIM / "nim.py").read_text().replace("Maps(", f"Maps(set_up=lambda heap, deal: Table(heap.sticks, {value}), ")
    )
    write(
        "site/nim.py",
        source.replace("def reduce", f"@frozen\nclass Table:\n    sticks: int\n    {fields}\n\ndef reduce"),
    )


def test_a_set_up_of_another_class_than_the_map_is_read_back():
    with_setup("marks: tuple[int, ...]", (1, 2))
    spawn("play", "nim", "--record", "g.jsonl", input=typed("take 1"))
    spawn("run", "nim", "--matches", 2, "--save", "run.db")
    spawn("export", "run.db", "--match", 2, "-o", "saved.jsonl")
    spawn("verify", "g.jsonl", "saved.jsonl")


def test_a_set_up_that_cannot_be_read_back_is_refused_in_one_line_before_any_play():
    with_setup("marks: complex", "1j")
    [line] = spawn("play", "nim", "--record", "g.jsonl", status=2).stderr.splitlines()
    assert line.startswith("Error: nim cannot read its own set-up back (")
    assert not Path("g.jsonl").exists()
    said = run_pytest(".", status=1)
    assert "nim cannot read its own set-up back (" in said and f" {len(TESTS)} failed in " in said


def test_a_deal_is_counted_and_a_wrong_size_is_refused():
    dealing = "Maps(deal=lambda heap, seed, has_bot: (seed % 9, 1), set_up=lambda heap, deal: Heap(3 + deal[0]), "
    source = (NIM / "nim.py").read_text().replace("Maps(", dealing)
    write("site/nim.py", source)
    assert "names no packages" in spawn("run", "nim", "--matches", 9, "--save", "run.db", "--compile").stderr
    spawn("verify", "run.db")
    write("site/nim.py", source.replace("Maps(", "Maps(deal_size=3, "))
    assert "gives 2 numbers, but its deal_size is 3" in spawn("run", "nim", status=2).stderr


def test_options_that_are_no_class_are_refused_in_one_line():
    write("site/nim.py", (NIM / "nim.py").read_text().replace("Maps(", "Maps(options=('win',), "))
    [line] = spawn("play", "nim", status=2).stderr.splitlines()
    assert line.startswith("Error: the options of nim's Maps must be a frozen attrs class")
