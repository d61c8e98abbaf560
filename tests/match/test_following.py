import subprocess
from pathlib import Path

import pytest

from simulator.match.following import Follower
from tests.support import cli, started, write
from tests.ui.helpers import WINNING_WALK, recorded, session_of


def test_a_pipe_gets_each_turn_and_undo_as_it_is_played():
    with session_of(Path("game.jsonl"), bot="none") as session:
        command = ["replay", "game.jsonl", "--follow"]
        with started(*command, stdout=subprocess.PIPE, encoding="utf-8") as watcher:
            assert "Two Rooms" in watcher.stdout.readline()
            session.send("s")
            assert watcher.stdout.readline() == "[1] human> MOVE S\n"
            session.undo()
            session.send("quit")
            assert watcher.wait(60) == 0
            assert watcher.stdout.read().split("\n")[1:] == [
                *("Undo: took back MOVE S, to turn 0.", "[1] human> QUIT", "LOSE"),
                *("Outcome: quit (human gave up) after 1 turn, with 1 undo", ""),
            ]


@pytest.mark.parametrize("options", [(), ("--as", "human"), ("--as", "bot")])
def test_a_finished_game_gives_its_transcript(options):
    recorded(*WINNING_WALK)
    assert cli("replay", "--follow", *options).stdout == cli("replay", *options).stdout


def test_a_line_that_comes_in_pieces_waits_for_its_rest():
    match = recorded("s", "undo", *WINNING_WALK)
    header, _, rest = Path("game.jsonl").read_bytes().partition(b"\n")
    follower = Follower(write("growing.jsonl", header + b"\n"))
    with Path("growing.jsonl").open("ab", buffering=0) as file:
        for byte in rest:
            file.write(bytes([byte]))
            follower.catch_up()
    assert (follower.reading.is_closed, follower.reading.fault) == (True, None)
    assert list(follower.reading.match.log) == list(match.log)


def test_a_file_that_is_replaced_is_not_taken_for_more_of_the_game():
    recorded("e")
    follower = Follower(Path("game.jsonl"))
    follower.catch_up()
    Path("game.jsonl").unlink()
    recorded("s", "s", "s")
    follower.catch_up()
    assert "replaced" in str(follower.reading.fault)
    assert follower.reading.match.timeline.turns == 2
