import os
from pathlib import Path

import pytest

from tests.support import cli, native, spawn, write
from tests.ui.helpers import WINNING_WALK, recorded


def exported(name, source="game.jsonl", *options):
    cli("export", source, "-o", name, *options)
    return Path(name).read_bytes()


def test_text_is_the_transcript_and_jsonl_is_the_replay_undos_and_all():
    recorded("s", "undo", *WINNING_WALK)
    assert exported("out.TXT").decode() == cli("replay", "game.jsonl").stdout
    assert exported("new folder/out.jsonl") == Path("game.jsonl").read_bytes()


def test_the_same_game_gives_the_same_page_anywhere():
    recorded(*WINNING_WALK)
    copy = write("élsewhere/copy.jsonl", Path("game.jsonl").read_bytes().replace(b"\n", b"\r\n"))
    spawn("export", copy, "-o", "b.html", env={**os.environ, "PYTHONHASHSEED": "7", "LC_ALL": "C", "TZ": "Asia/Tokyo"})
    assert exported("a.html") == Path("b.html").read_bytes()


def test_ten_thousand_turns_that_never_repeat_take_under_a_megabyte():
    cavern = "arrows 5\nE" + "." * 99 + "\n" + ("." * 100 + "\n") * 98 + "." * 99 + "F"
    every_room = ("e" * 99 + "s" + "w" * 99 + "s") * 50
    assert recorded(*every_room, game="fountain", map=cavern).timeline.turns == 10_000
    assert len(exported("game.html")) < 1_000_000


def test_one_game_of_a_saved_run():
    cli("run", "fountain", "--matches", 3, "--save", "run.db", "--interpret", "--workers", 1)
    exported("two.jsonl", "run.db", "--match", 2)
    assert cli("replay", "two.jsonl").stdout == cli("replay", "run.db", "--match", 2).stdout


def test_a_file_is_replaced_only_by_force():
    recorded("look")
    write("out.txt", "mine")
    assert "--force" in cli("export", "game.jsonl", "-o", "out.txt", status=2).stderr
    assert Path("out.txt").read_text() == "mine"
    assert b"LOOK" in exported("out.txt", "game.jsonl", "--force")


@pytest.mark.parametrize(
    ("source", "output", "cause"),
    [
        ("game.jsonl", "./game.jsonl", "choose another name"),
        ("game.jsonl", "out.csv", "ends in .html, .txt, .jsonl"),
        ("game.jsonl", "game.jsonl/out.txt", native("game.jsonl/out.txt")),
        ("damaged.jsonl", "out.txt", "line 2"),
        ("missing.jsonl", "out.txt", "no such file"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(source, output, cause):
    recorded("hello")
    write("damaged.jsonl", Path("game.jsonl").read_bytes().replace(b'"turn": 1', b'"turn": 2'))
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert cause in cli("export", source, "-o", output, "--force", status=2).stderr
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_a_game_that_is_too_long_for_a_page_is_refused_by_its_last_line_alone():
    recorded("hello")
    write("long.jsonl", Path("game.jsonl").read_bytes() + b'{"outcome":"timeout","turns":700000}\n')
    error = cli("export", "long.jsonl", "-o", "out.html", status=2).stderr
    assert "at most 100,000 turns, not 700,000; export a part, as with --turns 600001-700000" in error


@pytest.mark.parametrize(
    ("turns", "output", "cause"),
    [
        ("2-1", "a.html", "such as"),
        ("x", "a.html", "such as"),
        ("1-3", "a.html", "no turn 3"),
        ("1-2", "a.txt", "page"),
    ],
)
def test_a_part_that_cannot_be_exported(turns, output, cause):
    recorded("hello")
    assert cause in cli("export", "game.jsonl", "-o", output, "--turns", turns, status=2).stderr


def test_a_saved_match_that_is_too_long_for_a_page_is_refused_unfolded(monkeypatch):
    cli("run", "fountain", "--matches", 1, "--save", "run.db", "--interpret", "--workers", 1)
    monkeypatch.setattr("simulator.export.game.PAGE_TURNS", 1)
    monkeypatch.delattr("simulator.batch.saved.reading.match_of")
    assert "a page holds at most" in cli("export", "run.db", "--match", 1, "-o", "a.html", status=2).stderr
