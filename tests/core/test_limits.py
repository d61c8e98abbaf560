import os

import pytest

from tests.support import cli, entries, needs_posix, typed, write


def sparse(name, size):
    os.truncate(write(name, ""), size)


@pytest.mark.parametrize(
    ("prepare", "command", "message"),
    [
        (lambda: sparse("big", 5 << 20), "play dungeon --map big", "limit of 4 MiB"),
        pytest.param(lambda: None, "play dungeon --map /dev/zero", "limit of 4 MiB", marks=needs_posix),
        (lambda: sparse("big", 5 << 20), "play dungeon --human script:big", "limit of 4 MiB"),
        (lambda: sparse("big", 5 << 20), "run big", "limit of 4 MiB"),
        (lambda: sparse("big", 3 << 30), "replay big", "limit of 2 GiB"),
        pytest.param(
            lambda: None, "replay /dev/zero", "line 1: the line is over the limit of 1 MiB", marks=needs_posix
        ),
        (lambda: write("deep", '{"a":' * 100_000 + "\n"), "replay deep", "nested too deeply"),
        (lambda: write("deep", "a = " + "[" * 100_000), "run deep", "limit of 100 levels"),
        (lambda: write("deep", "a." * 100_000 + "a = 1"), "run deep", "limit of 100 levels"),
        (lambda: write("long", "seed = " + "9" * 5000), "run long", "line 1: a number has thousands of digits"),
        (
            lambda: write("many", 'game = "dungeon"\nmap = [' + '"x",' * 1001 + "]"),
            "run many",
            "limit of 1,000 maps",
        ),
        (
            lambda: write("many", f'game = "dungeon"\nmap = {["x"] * 317}\nplayers.bot = {["x"] * 317}'),
            "run many",
            "limit of 100,000 pairings",
        ),
        (lambda: None, "run dungeon --max-turns 10000001", "to 10,000,000"),
    ],
)
def test_past_a_limit_comes_a_refusal(prepare, command, message):
    prepare()
    assert message in cli(*command.split(), status=2).stderr


def test_a_piped_line_has_a_limit_and_the_game_survives_it():
    result = cli("play", "fountain", "--record", "g.jsonl", input=typed("x" * 100_000, "x" * 2_000_000), status=2)
    assert "standard input, line 2: the line is over the limit" in result.stderr
    assert entries("g.jsonl")[-1]["command"] == "x" * 200


def test_the_largest_map_is_played_recorded_and_run():
    write("big.txt", "win 1\n" + "G" * 500 + "\n" + ("." * 500 + "\n") * 498 + "E" * 500)
    players = ("--map", "big.txt", "--human", "random", "--bot", "chaser", "--max-turns", 100)
    cli("play", "dungeon", *players, "--record", "g.jsonl")
    cli("run", "dungeon", *players, "--matches", 5, "--compile", "--save", "r.db")
    assert "2 ok" in cli("verify", "g.jsonl", "r.db").stdout
