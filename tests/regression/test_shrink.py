import sys
from pathlib import Path

import pytest

import simulator
from simulator.core.shell import join_command, split_command
from tests.support import HALL, cli, entries, typed, write

DAWDLING = ("look", "s", "n", "hello", "e", "nonsense", "pickup", "w", "e", "gold", "e", "e", "n", "quit")
FRAGILE = """
class Bot:
    def __init__(self, briefing):
        pass

    def act(self, reply):
        if any("P" in line for line in reply.lines):
            raise KeyError("P")
        return "LOOK"
"""


def record(*commands, bot="none", flags=()):
    write("hall.txt", HALL)
    cli("play", "dungeon", "--map", "hall.txt", "--bot", bot, "--record", "long.jsonl", *flags, input=typed(*commands))


def python_test(condition):
    write("check.py", f"import sys\ntext = open(sys.argv[1]).read()\nsys.exit({condition})\n")
    return join_command([sys.executable, "-S", "check.py"])


def test_a_win_keeps_only_what_it_needs_and_the_printed_command_repeats_it():
    record(*DAWDLING)
    result = cli("shrink", "long.jsonl", "-o", "short.jsonl")
    assert result.stdout == typed("MOVE E", "PICKUP", "MOVE E", "MOVE E", "QUIT")
    assert "won (human escaped with the gold) after 5 turns" in cli("verify", "short.jsonl").stdout
    write("SCRIPT", result.stdout)
    cli(*split_command(result.stderr.partition("repeats the game: simulator ")[2]), "--record", "again.jsonl")
    cli("diff", "short.jsonl", "again.jsonl")


def test_no_single_command_of_a_saved_match_can_be_dropped():
    [row] = simulator.run("dungeon", matches=20, seed=3, save="run.db", compile=False, workers=1)
    example = row["examples"]["won"]
    script = cli("shrink", "run.db", "--match", example["match"], "-o", "short.jsonl").stdout.splitlines()
    assert len(script) < sum(event["by"] == "human" for event in simulator.load("run.db", example["match"]).events)
    cli("verify", "short.jsonl", "--players")

    def outcome(commands):
        write("script.txt", typed(*commands))
        return simulator.start("dungeon", seed=example["seed"], human="script:script.txt").outcome

    assert outcome(script) == "won"
    assert "won" not in {outcome(script[:index] + script[index + 1 :]) for index in range(len(script))}


def test_a_crash_of_a_bot():
    write("bot.py", FRAGILE)
    record("gold", "e", "hello", "e", "e", "e", "e", "e", bot="python:bot.py:Bot")
    assert "name one with --bot" in cli("shrink", "long.jsonl", "-o", "short.jsonl", status=2).stderr
    assert "playing afresh" in cli("shrink", "long.jsonl", "-o", "short.jsonl", "--bot", "chaser", status=2).stderr
    result = cli("shrink", "long.jsonl", "-o", "short.jsonl", "--bot", "python:bot.py:Bot")
    assert result.stdout == typed(*["MOVE E"] * 5)  # four to come in sight, and a turn for the bot to read that
    assert entries("short.jsonl")[-1] == {"outcome": "forfeit", "turns": 9, "by": "bot", "reason": "raised KeyError"}


def test_a_users_test():
    record(*DAWDLING)
    test = python_test("'Invalid' in text and 'Success. Gold' in text")
    assert cli("shrink", "long.jsonl", "-o", "short.jsonl", "--test", test).stdout == typed(
        "MOVE E", "!nonsense", "PICKUP"
    )


def test_a_timeout_needs_every_turn():
    record(*["look"] * 4, flags=("--max-turns", 4))
    assert cli("shrink", "long.jsonl", "-o", "short.jsonl").stdout == typed(*["LOOK"] * 4)


@pytest.mark.parametrize(
    ("test", "message"), [(None, "the test passes"), ("no-such-program", "no-such-program"), (" ", "needs a command")]
)
def test_a_test_that_shows_nothing_writes_nothing(test, message):
    record("quit")
    assert message in cli("shrink", "long.jsonl", "-o", "s.jsonl", "--test", test or python_test(0), status=2).stderr
    assert not Path("s.jsonl").exists()


def test_no_file_is_lost():
    record("look", "quit")
    write("notes.jsonl", "mine")
    cli("shrink", "long.jsonl", "-o", "notes.jsonl", status=2)
    cli("shrink", "long.jsonl", "-o", "long.jsonl", "--force", status=2)
    cli("shrink", "long.jsonl", "-o", "notes.jsonl", "--test", "check notes.jsonl", "--force", status=2)
    spared = cli("shrink", "long.jsonl", "-o", "notes.jsonl", "--bot", "loop:notes.jsonl", "--force", status=2)
    assert "needs this file" in spared.stderr
    assert (Path("notes.jsonl").read_text(), len(entries("long.jsonl"))) == ("mine", 4)


def test_a_crash_in_the_humans_seat_is_repeated_and_not_shrunk():
    write("bot.py", "class Bot:\n    def __init__(self, briefing): pass\n    def act(self, reply): raise KeyError")
    cli("play", "fountain", "--human", "python:bot.py:Bot", "--record", "crash.jsonl")
    said = cli("shrink", "crash.jsonl", "-o", "short.jsonl", status=2).stderr
    assert "raised KeyError" in said
    assert "simulator resume SOURCE --turn 0 --human PLAYER" in said
