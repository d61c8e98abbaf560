import os
from pathlib import Path

import pytest

from tests.support import cli, needs_posix, write

DIGITS, HEXADECIMAL = "9" * 5000, "0x" + "f" * 5000


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (f"seed = {DIGITS}", "line 2: a number has thousands of digits"),
        (f"seed = {HEXADECIMAL}", "not a number of thousands of digits"),
        (f"map = [{HEXADECIMAL}]", "not a number of thousands of digits"),
        (f'[[expect]]\noutcome = "won"\nat_least = {HEXADECIMAL}', "not a number of thousands of digits"),
        (r'players.bot = "script:a\u0000b"', r"a\x00b: no file can have such a name"),
    ],
    ids=range(5),
)
def test_a_scenario_with_a_value_that_python_chokes_on(keys, message):
    assert message in cli("run", write("s.toml", f'game = "dungeon"\n{keys}'), status=2).stderr


@needs_posix
@pytest.mark.parametrize(
    "command", ["run loop", "replay loop", "resume loop", "play dungeon --map loop", "play dungeon --bot python:loop:A"]
)
def test_a_loop_of_links(command):
    Path("loop").symlink_to("loop")
    assert "loop: too many levels of symbolic links" in cli(*command.split(), status=2).stderr


def test_the_home_of_an_unknown_user():
    assert "no such file" in cli("play", "dungeon", "--bot", "python:~nobody-here/a.py:A", status=2).stderr


@needs_posix
def test_verify_does_not_wait_on_a_pipe_in_a_folder():
    cli("play", "fountain", "--record", "games/g.jsonl")
    os.mkfifo("games/pipe.jsonl")
    assert "skipped games/pipe.jsonl" in cli("verify", "games").stderr
