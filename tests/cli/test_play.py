import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import HALL, SIMULATOR, WALLED_OFF, cli, entries, spawn, started, typed, write


def test_the_classic_cavern_is_won_in_five_commands():
    result = spawn(
        "play", "fountain", input=typed("move east", "move east", "enable fountain", "move west", "move west")
    )
    assert result.stdout == typed(
        "The cavern has 4 rows and 4 columns.",
        "You are at (Row=0, Column=0).",
        "You see light in this room coming from outside the cavern. This is the entrance.",
        "You are at (Row=0, Column=1).",
        "You are at (Row=0, Column=2).",
        "You hear water dripping. The Fountain of Objects is here.",
        "You enable the Fountain of Objects.",
        "You are at (Row=0, Column=2).",
        "You hear rushing waters. The Fountain of Objects is flowing.",
        "You are at (Row=0, Column=1).",
        "You step into the daylight, and the Fountain of Objects flows behind you.",
        "You win!",
    )


def test_the_replay_format():
    write("maps/rooms.txt", "name Two Rooms\nwin 1\n#########\n#P.G#..E#\n#.....B.#\n#########\n")
    write("bots/look.txt", "look")
    options = ("--map", "maps/rooms.txt", "--seed", 7, "--bot", "loop:bots/look.txt", "--record", "g.jsonl")
    assert (
        cli("play", "dungeon", *options, input=typed("e", "", "help", "exit", "never read")).stdout == "Success\nLOSE\n"
    )
    rows = ["#########", "#..G#..E#", "#.......#", "#########"]
    assert entries("g.jsonl") == [
        {"format": "simulator-replay", "version": 1, "game": "dungeon", "seed": 7, "max_turns": None}
        | {"players": {"human": "keyboard", "bot": "loop:look.txt"}}
        | {"setup": {"name": "Two Rooms", "win": 1, "rows": rows, "human": [1, 1], "bot": [2, 6]}},
        {"turn": 1, "by": "human", "command": "MOVE E", "reply": ["Success"], "changes": {"human": [1, 2]}},
        {
            "turn": 2,
            "by": "bot",
            "command": "LOOK",
            "reply": ["#####", "#..E#", "..B.#", "#####", "#####"],
            "changes": {},
        },
        {"turn": 3, "by": "human", "command": "QUIT", "reply": ["LOSE"], "changes": {"outcome": "quit"}},
        {"outcome": "quit", "turns": 3},
    ]


def test_the_human_reads_of_a_capture_by_the_bot():
    write("map.txt", "win 0\nP.BE")
    write("west.txt", "w")
    result = cli("play", "dungeon", "--map", "map.txt", "--bot", "loop:west.txt", input=typed("e"))
    assert result.stdout == typed("Success", "LOSE. The bot caught you.")


@pytest.mark.parametrize(
    ("options", "last"),
    [
        (("--human", "script:win.txt", "--max-turns", 4), {"outcome": "won", "turns": 4}),
        (("--human", "script:win.txt", "--max-turns", 3), {"outcome": "timeout", "turns": 3}),
        (("--human", "loop:idle.txt"), {"outcome": "timeout", "turns": 10000}),
        (("--human", "script:idle.txt", "--max-turns", 1), {"outcome": "timeout", "turns": 1}),
        (
            ("--human", "script:idle.txt"),
            {"turn": 1, "by": "human", "command": "wait # a bit", "reply": ["Invalid command"], "changes": {}},
        ),
    ],
)
def test_outcomes_from_outside_the_rules(options, last):
    write("map.txt", WALLED_OFF)
    write("win.txt", "# straight there\ne\npickup  # the only piece\n\ne\nquit")
    write("idle.txt", "!wait # a bit")
    cli("play", "dungeon", "--map", "map.txt", "--bot", "none", "--record", "g.jsonl", *options)
    assert entries("g.jsonl")[-1] == last


def test_each_event_is_in_the_log_before_its_reply_is_shown():
    write("map.txt", WALLED_OFF)
    command = ["play", "dungeon", "--map", "map.txt", "--record", "g.jsonl"]
    with started(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for count in range(1, 4):
            print("gold", file=game.stdin, flush=True)
            assert game.stdout.readline() == "Gold owned: 0\n"
            assert Path("g.jsonl").read_text().count('"GOLD"') == count


def test_no_replay_is_overwritten_without_force():
    precious = write("g.jsonl", "precious")
    assert "--force" in cli("play", "fountain", "--record", "g.jsonl", status=2).stderr
    cli("play", "fountain", "--record", "g.jsonl", "--force", "--map", "missing", status=2)
    assert precious.read_text() == "precious"
    cli("play", "fountain", "--record", "g.jsonl", "--force")
    assert entries("g.jsonl")[0]["game"] == "fountain"


def test_unseeded_games_get_different_seeds_and_files(empty_folder):
    for _ in range(3):
        cli("play", "fountain")
    assert len({entries(path)[0]["seed"] for path in (empty_folder / "home" / "saves").iterdir()}) == 3
    assert cli("list", "saves").stdout.count("unfinished, 0 turns") == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("paly", "did you mean 'play'?"),
        ("play dungoen", "unknown game 'dungoen'; did you mean 'dungeon'?"),
        ("play dungeon --map smal", "smal: no such file or built-in map; did you mean 'small'?"),
        ("play dungeon --map hal.txt", "did you mean 'hall.txt'?"),
        ("play dungeon --map bad.txt", "bad.txt, line 2, column 2: unknown character 'x'"),
        ("play dungeon --map .", "is a directory" if os.name == "posix" else "permission denied"),
        ("play dungeon --bot chasr", "did you mean 'chaser'?"),
        ("play dungeon --bot scrpt:x", "did you mean 'script'?"),
        ("play dungeon --bot script:missing.txt", "missing.txt: no such file"),
        ("play dungeon --human script:typo.txt", "typo.txt, line 3: 'pikup' is no command; did you mean 'PICKUP'?"),
        ("play dungeon --bot loop:empty.txt", "a loop needs at least one command"),
        ("play dungeon --human none", "the human seat of dungeon needs a player"),
        ("play dungeon --bot none=chaser", "is kept for a game without a bot"),
        ("play dungeon --win 9", "too little gold"),
        ("play dungeon --seed -1", "no whole number from 0"),
        ("play dungeon --seed 1000000000000000", "no whole number from 0"),
        ("play dungeon --max-turns 0", "no whole number from 1"),
        ("play dungeon --turn-timeout nan", "more than 0 seconds"),
        ("play dungeon --screen", "needs a terminal"),
        ("play fountain --bot random", "fountain has no bot"),
        ("play fountain --win 1", "win does not apply to fountain"),
        ("replay", "there is no saved game"),
        ("replay missing.jsonl", "missing.jsonl: no such file"),
        ("replay hall.txt", "hall.txt, line 1: this is no replay"),
        ("list map", "did you mean 'maps'?"),
    ],
)
def test_bad_input_gets_one_clear_message_and_leaves_nothing(arguments, message, empty_folder):
    write("hall.txt", HALL)
    write("bad.txt", "win 0\nEx")
    write("typo.txt", "look\n\npikup")
    write("empty.txt", "# nothing")
    result = cli(*arguments.split(), status=2)
    assert message in result.stderr
    assert result.stdout == ""
    assert not (empty_folder / "home").exists()


def test_list_names_the_maps_and_players():
    words = cli("list").stdout.split()
    assert {"small", "classic", "chaser", "hunter", "explorer", "none", "exec:COMMAND"} <= set(words)


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [(["--help"], {"attrs", "numpy", "numba"}), (["play", "dungeon"], {"numpy", "numba", "rich", "textual"})],
)
def test_a_plain_command_imports_nothing_heavy(arguments, spared):
    command = [sys.executable, "-X", "importtime", *SIMULATOR[1:], *arguments]
    trace = subprocess.run(command, input="look\n", capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "click" in imported
    assert not imported & spared


def test_it_says_whose_script_ran_out():
    write("short.txt", "look")
    result = cli("play", "dungeon", "--bot", "script:short.txt", input=typed("gold", "gold", "gold"))
    assert "The bot's script has no more commands." in result.stderr
