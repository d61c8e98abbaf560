"""What is offered at the end of a game on a terminal."""

import subprocess
from pathlib import Path

import pytest

from simulator.core.shell import LINE_BREAK, wrapped_command
from tests.support import cli, entries
from tests.ui.helpers import without_codes

MENU = r"same game again.*leave"


def latest():
    return entries(max(Path("home/saves").iterdir(), key=lambda path: path.stat().st_mtime_ns))


def test_one_key_takes_back_plays_again_starts_anew_or_replays(terminal):
    cli("play", "dungeon", "--map", "large", "--seed", 1, "--bot", "chaser", "--record", "game.jsonl", input="gold\n")
    game, headers = terminal("resume"), {}
    for key in "uan":
        game.enter("x", "y").expect(MENU)
        game.send(key)
        game.expect("DUNGEON OF DOOM")
        game.enter("hello").expect("Gold to win")
        headers[key] = latest()[0]
    first = entries("game.jsonl")[0]
    assert headers["u"] == {**first, "parent": {"file": "game.jsonl", "turn": 2}}
    assert (headers["a"]["setup"], headers["a"]["seed"], headers["a"]["parent"]["turn"]) == (first["setup"], 1, 0)
    assert (headers["n"]["setup"]["rows"], headers["n"]["players"]) == (first["setup"]["rows"], first["players"])
    assert headers["n"]["seed"] != 1
    game.enter("x", "y").expect(MENU)
    game.send("move east\nr")  # the `a` of a command that came too late is no choice
    game.expect("take over")
    game.send("q")
    commands = without_codes(game.finish()).partition("Watch it:")[2]
    assert "simulator resume" in commands
    assert max(map(len, commands.split("\n"))) <= 80


def test_a_late_step_north_starts_no_game_and_a_word_chooses_as_its_key_does(terminal):
    game = terminal("play", "fountain")
    game.enter("e", "quit", "y").expect(MENU)
    game.send("n\nnorth\nundo\n")
    game.expect("FOUNTAIN OF OBJECTS")
    game.enter("quit", "y").expect(MENU)
    game.send("quit\n")
    game.finish()
    assert latest()[0]["parent"]["turn"] == 1
    assert len(list(Path("home/saves").iterdir())) == 2


def test_the_screen_offers_the_same_and_names_the_shortest_win(terminal):
    game = terminal("play", "fountain", "--screen", "--record", "game.jsonl")
    game.expect("save and leave")
    game.send("dxyu")
    game.expect("The shortest win takes 5 turns; this game ended after 2 turns.")
    game.expect("save and leave")
    game.send("q")
    game.finish()
    assert [entry.get("command") for entry in latest()] == [None, "disable fountain"]


def test_play_alone_names_the_games():
    error = cli("play", status=2).stderr
    assert "simulator play dungeon " in error
    assert "The Fountain of Objects" in error


def test_resume_alone_takes_the_latest_game_that_can_go_on():
    for name, line in (("old", "e"), ("unfinished", "s"), ("damaged", "s"), ("over", "quit")):
        cli("play", "fountain", "--record", f"{name}.jsonl", input=line)
    Path("damaged.jsonl").write_bytes(b"?" + Path("damaged.jsonl").read_bytes())
    assert "unfinished.jsonl" in cli("resume", input="quit").stderr
    assert "old.jsonl" in cli("resume", input="quit").stderr
    assert "the game is over" in cli("resume", status=2).stderr


@pytest.mark.skipif(not LINE_BREAK, reason="this system's shells have no line break in common")
@pytest.mark.parametrize("path", ["a" * 70, "/very long/it's" * 20, "洞窟/" * 40])
def test_a_printed_command_fits_and_can_be_pasted(path):
    command = wrapped_command(["printf", "%s|", path, "--turn", "12", "--bot", f"exec:{path}"], 80, indent=2)
    assert max(len(line) + line.count("洞") + line.count("窟") for line in command.split("\n")) <= 80
    assert subprocess.check_output(["sh", "-c", command]).decode() == f"{path}|--turn|12|--bot|exec:{path}|"
