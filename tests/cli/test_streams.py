import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support import SIMULATOR, cli, needs_posix, spawn, started, typed, write

pytestmark = needs_posix


def status_without_a_reader(command, **options):
    """Both outputs go to a pipe whose reader has left."""
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        return subprocess.run(
            [*SIMULATOR, *command.split()], stdout=pipe, stderr=pipe, timeout=200, **options
        ).returncode


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("verify good.jsonl bad.jsonl", 1),
        ("verify good.jsonl", 0),
        ("run lost.toml --interpret", 1),
        ("map check dungeon small poor.txt", 1),
        ("replay bad.jsonl", 2),
    ],
)
def test_the_exit_status_does_not_depend_on_the_reader(command, status):
    cli("play", "fountain", "--record", "good.jsonl", input=typed("e", "e"))
    write("bad.jsonl", Path("good.jsonl").read_text().replace('"by": "human"', '"by": "bot"'))
    write("lost.toml", 'game = "fountain"\nmatches = 2\n[[expect]]\noutcome = "timeout"')
    write("poor.txt", "win 1\n.E")
    assert status_without_a_reader(command) == status


def test_a_piped_game_ends_when_its_reader_leaves():
    with write("commands.txt", "gold\n" * 1000).open() as commands:
        assert status_without_a_reader("play dungeon --bot none --record g.jsonl", stdin=commands) == 0
    assert "after 1 turn" in cli("verify", "g.jsonl").stdout


@pytest.mark.parametrize("command", ["--version", "list maps", "play fountain"])
def test_a_closed_standard_output_gets_a_message(command):
    result = spawn(*command.split(), status=2, preexec_fn=lambda: os.close(1))
    assert result.stderr.endswith("Error: standard output: it is closed\n")


def test_a_closed_standard_output_is_not_blamed_on_the_file_that_was_being_listed():
    cli("run", "fountain", "--matches", 2, "--interpret", "--save", "r.db")
    assert spawn("list", "r.db", status=2, preexec_fn=lambda: os.close(1)).stderr.startswith("Error: standard output")


def test_a_closed_standard_error_sends_no_note_to_the_results():
    assert spawn("verify", "missing", status=2, preexec_fn=lambda: os.close(2)).stdout == ""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_it_tidies_up_and_ends_by_the_signal_that_it_got(name):
    stop, pipes = getattr(signal, name), dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with started("play", "dungeon", text=True, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL), **pipes) as game:
        print("gold", file=game.stdin, flush=True)
        game.stdout.readline()
        game.send_signal(stop)
        assert "Saved in" in game.stderr.read()
        assert game.wait(60) == -stop


@pytest.mark.parametrize(("words", "offer"), [("nonsense --", ""), ("help ", ""), ("verify --upd", "--update")])
def test_tab_completion(words, offer):
    asking = {"_SIMULATOR_COMPLETE": "bash_complete", "COMP_WORDS": f"simulator {words}", "COMP_CWORD": "2"}
    result = spawn(env=os.environ | asking)
    assert result.stderr == ""
    assert offer in result.stdout
    assert "Usage" not in result.stdout


@pytest.mark.parametrize("given", [{}, {"COMP_WORDS": "simulator ", "COMP_CWORD": "last"}])
def test_completion_that_no_shell_asked_for_gets_a_message(given):
    result = spawn(env=os.environ | given | {"_SIMULATOR_COMPLETE": "bash_complete"}, status=2)
    assert result.stderr.count("\n") == 1
    assert "COMP_WORDS" in result.stderr


def test_a_map_or_a_game_to_resume_may_come_through_a_pipe():
    assert spawn("map", "check", "dungeon", "/dev/stdin", input="win 0\nP.E\n").stdout.startswith("ok ")
    cli("play", "fountain", "--record", "game.jsonl", input="move east\n")
    game = Path("game.jsonl").read_text("utf-8")
    assert "unfinished" in spawn("resume", "/dev/stdin", input=game).stderr
