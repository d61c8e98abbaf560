import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from simulator.cli import live
from simulator.match.starting import PlayOptions
from tests.support import HALL, WALLED_OFF, entries, write
from tests.ui.helpers import CLASSIC_WIN, HOSTILE, WINNING_WALK, recorded, session_of, without_codes

FOUNTAIN = ("play", "fountain", "--record", "game.jsonl")


def dungeon(map=WALLED_OFF, bot="random", record="my game.jsonl"):
    return "play", "dungeon", "--map", write("map.txt", map), "--seed", 1, "--bot", bot, "--record", record


def commands_in(path):
    return [entry["command"] for entry in entries(path) if entry.get("by") == "human"]


def suggested(output, verb):
    return shlex.split(re.search(rf"^  simulator ({verb} .*)", without_codes(output), re.MULTILINE)[1])


def test_the_fountain_is_told_in_the_colours_of_the_rules(terminal):
    output = terminal(*FOUNTAIN).enter(*CLASSIC_WIN).finish()
    assert "\x1b[35mThe cavern has 4 rows" in output
    assert "\x1b[33mYou see light" in output
    assert "\x1b[94mYou hear water dripping" in output
    assert "\x1b[36m> enable fountain" in output
    assert "\nYou are at (Row=0, Column=2).\r" in output
    assert "\x1b[35mYou win!" in output


def test_the_ending_has_the_outcome_the_map_the_path_and_what_to_type_next(terminal):
    output = terminal(*dungeon()).enter("s", "undo", *WINNING_WALK).finish()
    text = without_codes(output)
    assert "Took back MOVE S." in text
    assert "\x1b[1;33mG\x1b[0m\x1b[1;32mE" in output  # in the LOOK
    assert "██• • P ██" in text
    assert re.search(r"Outcome: won .* after 11 turns, with 1 undo\.\sTime:\s\d", text)
    assert suggested(output, "replay") == ["replay", "my game.jsonl"]
    recorded("s", "undo", *WINNING_WALK, name="piped.jsonl")
    assert Path("my game.jsonl").read_bytes() == Path("piped.jsonl").read_bytes()


def test_completion_history_help_and_hints(terminal):
    game = terminal(*FOUNTAIN).enter("en\t", "\x1b[A", "help", "mvoe e", "quit", "y")
    text = without_codes(game.finish())
    assert commands_in("game.jsonl") == ["enable fountain", "enable fountain", "quit"]
    assert "did you mean move east?" in text
    assert text.count("Walk one room.") == 2
    assert "simulator resume game.jsonl --turn 2" in text


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_leaving_keeps_the_game_and_its_secrets_and_says_how_to_go_on(terminal, key, status):
    game = terminal(*dungeon(bot=f"loop:{write('bots/idle.txt', 'HELLO')}")).enter("e")
    game.wait_for_prompt()
    game.sendcontrol(key)
    game.sendline()  # readline sleeps through a signal that comes just as it prints the prompt
    output = game.finish(status)
    assert "██" not in output
    assert "Two Rooms" not in output
    again = without_codes(terminal(*suggested(output, "resume")).enter("pickup", "e", "quit", "y").finish())
    assert "You left off here:\n> MOVE E\nSuccess\n" in again
    assert entries("my game.jsonl")[-1] == {"outcome": "won", "turns": 7}


def test_a_named_player_is_shown_with_its_commands(terminal):
    output = terminal(*FOUNTAIN, "--human", f"script:{write('walk.txt', chr(10).join(CLASSIC_WIN))}").finish()
    assert "\x1b[36m> enable fountain\x1b[0m\r\n\x1b[94mYou enable" in output
    assert "Outcome: won" in output


def test_no_color_means_no_escape_code(terminal):
    output = terminal(*FOUNTAIN, NO_COLOR="1").enter(*CLASSIC_WIN).finish()
    assert "You win!" in output
    assert not re.search(r"\x1b\[[0-9;]*m", output)


def test_a_theme_file_changes_a_colour(terminal):
    write("home/theme.toml", 'narrative = "bold green"')
    assert "\x1b[1;32mYou lose." in terminal(*FOUNTAIN).enter("quit", "y").finish()


def test_a_bad_theme_is_refused_before_a_game_is_made(terminal):
    write("home/theme.toml", 'narative = "green"')
    assert "theme.toml: unknown tone 'narative'; did you mean 'narrative'?" in terminal(*FOUNTAIN).finish(2)
    assert not Path("game.jsonl").exists()


def test_a_logged_command_cannot_steer_the_terminal(terminal):
    recorded(HOSTILE, map=HALL, bot="none")
    output = terminal("resume", "game.jsonl").enter("undo", "q").finish()
    assert "\x1b]0;" not in output
    assert r"Took back [bold]</script><img src=x onerror=alert(1)>[/] \x1b]0;owned\x07." in output


def test_on_a_terminal_an_event_is_synced_before_its_reply(monkeypatch, capsys):
    printed_at_sync = []
    lines = iter(["hello", "look", "q"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    monkeypatch.setattr(os, "fsync", lambda file: printed_at_sync.append(capsys.readouterr().out))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    with session_of(Path("game.jsonl"), bot="none") as session:
        live.play_session(session, PlayOptions(), screen=False, is_new=True)
    assert ["Gold to win: 1" in text for text in printed_at_sync[:2]] == [False, True]


def test_the_console_starts_without_textual(terminal):
    output = terminal(*FOUNTAIN, PYTHONPROFILEIMPORTTIME="1").enter("quit", "y").finish()
    imported = set(re.findall(r"\| +([\w.]+)\r", output))
    assert "simulator.ui.console" in imported
    assert not imported & {"textual", "rich.console", "jinja2", "numba"}
