from pathlib import Path

import pytest

from tests.support import HALL, cli, needs_posix, spawn, typed, write


def record(name, *commands, bot="loop:wait.txt", map="hall.txt", flags=()):
    write("hall.txt", HALL)
    write("wait.txt", "HELLO")
    cli("play", "dungeon", "--map", map, "--bot", bot, "--record", name, *flags, input=typed(*commands))
    return name


def test_it_shows_both_sides_of_the_first_turn_that_differs():
    record("a.jsonl", "gold", "e", "pickup", "e", "e", "quit")
    record("b.jsonl", "gold", "e", "s", "quit")
    assert cli("diff", "a.jsonl", "b.jsonl", status=1).stdout == typed(
        "The games part at turn 5.",
        "",
        "Both:",
        "  [3] human> MOVE E",
        "  Success",
        "  human is now [1, 2]",
        "  [4] bot> HELLO",
        "  Gold to win: 1",
        "",
        "a.jsonl: keyboard against loop:wait.txt, won after 11 turns",
        "  [5] human> PICKUP",
        "  Success. Gold owned: 1",
        "  human_gold is now 1",
        "  gold is now []",
        "",
        "b.jsonl: keyboard against loop:wait.txt, quit after 7 turns",
        "  [5] human> MOVE S",
        "  Success",
        "  human is now [2, 2]",
    )


def test_names_seeds_and_undone_turns_are_no_part_of_the_play():
    record("a.jsonl", "e", "quit", flags=("--seed", 1))
    record("b.jsonl", "s", "undo", "e", "quit", bot="other=loop:wait.txt", flags=("--seed", 2))
    assert cli("diff", "a.jsonl", "b.jsonl").stdout == "The same play: quit after 3 turns.\n"


def test_a_game_that_stops_sooner_or_ends_otherwise_differs():
    record("short.jsonl", "e")
    record("long.jsonl", "e", "e")
    record("limited.jsonl", "e", flags=("--max-turns", 2))
    said = cli("diff", "short.jsonl", "long.jsonl", status=1).stdout
    assert "part at turn 3" in said and "unfinished after 2 turns\n  no such turn" in said
    assert "timeout after 2 turns" in cli("diff", "short.jsonl", "limited.jsonl", status=1).stdout


def test_other_set_ups_part_before_the_first_turn():
    record("a.jsonl", "e")
    record("b.jsonl", "e", flags=("--win", 0))
    said = cli("diff", "a.jsonl", "b.jsonl", status=1).stdout
    assert "before turn 1" in said and "  win: 1\n" in said and "  win: 0\n" in said and "rows" not in said


def test_a_replay_that_the_rules_contradict_is_compared_as_it_was_recorded(empty_folder):
    text = (empty_folder / record("a.jsonl", "e", "gold", "quit")).read_text()
    write("old.jsonl", text.replace("Gold owned: 0", "Purse: \\u001b[2J"))
    said = cli("diff", "old.jsonl", "a.jsonl", status=1).stdout
    assert "part at turn 3" in said and "Purse: \\x1b[2J" in said and "Gold owned: 0" in said


def test_matches_of_saved_runs():
    for name, bot in (("old.db", "hunter"), ("new.db", "random")):
        cli("run", "dungeon", "--bot", bot, "--matches", 3, "--save", name, "--interpret", "--workers", 1)
    cli("export", "old.db", "--match", 2, "-o", "two.jsonl")
    cli("diff", "two.jsonl", "old.db", "--match", 2)
    cli("diff", "old.db", "old.db", "--match", 2)
    assert "old.db, match 3" in cli("diff", "old.db", "old.db", "--match", 2, "--match", 3, status=1).stdout
    assert "new.db, match 2: collector against random" in cli("diff", "old.db", "new.db", "--match", 2, status=1).stdout
    assert "--match K" in cli("diff", "old.db", "new.db", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("missing.jsonl",), "no such file"),
        (("hall.txt",), "hall.txt, line 1"),
        (("a.jsonl", "--match", 1), "saved run"),
    ],
)
def test_bad_input(arguments, message):
    assert message in cli("diff", record("a.jsonl", "e"), *arguments, status=2).stderr


@needs_posix
def test_a_replay_may_come_through_a_pipe():
    cli("play", "dungeon", "--human", "collector", "--seed", 1, "--record", "game.jsonl")
    piped = Path("game.jsonl").read_text("utf-8")
    assert spawn("diff", "/dev/stdin", "game.jsonl", input=piped).stdout.startswith("The same play")
