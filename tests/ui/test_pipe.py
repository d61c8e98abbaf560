import os
import re

import pytest

from tests.support import HALL, cli, entries, spawn, typed, write
from tests.ui.helpers import recorded


def play(*lines, game="dungeon"):
    options = ("--map", write("hall.txt", HALL), "--bot", "none") if game == "dungeon" else ()
    return cli("play", game, *options, "--record", "game.jsonl", input=typed(*lines))


def test_help_undo_and_hints_stay_off_standard_output():
    result = play("undo", "HELP", "e", " Undo ", "lok")
    assert result.stdout == "Success\nInvalid command\n"
    assert result.stderr.split("\n")[:4] == [
        "Nothing to undo.",
        "Commands: MOVE N, MOVE S, MOVE E, MOVE W, LOOK, HELLO, GOLD, PICKUP, QUIT, undo, help",
        "Took back MOVE E.",
        "Hint: did you mean LOOK?",
    ]
    assert [entry.get("command", entry) for entry in entries("game.jsonl")[1:]] == ["MOVE E", {"undo": 0}, "lok"]


@pytest.mark.parametrize(
    ("game", "line", "hint"),
    [
        ("dungeon", "mvoe n", "did you mean MOVE N?"),
        ("dungeon", "pick up", "did you mean PICKUP?"),
        ("dungeon", "go north", "did you mean MOVE N?"),
        ("dungeon", "udno", "did you mean undo?"),
        ("dungeon", "xyzzy", "help lists the commands."),
        ("fountain", "Enable", "did you mean enable fountain?"),
    ],
)
def test_an_invalid_command_gets_a_hint(game, line, hint):
    assert f"Hint: {hint}\n" in play(line, game=game).stderr


@pytest.mark.parametrize("bot", ["random", "chaser", "hunter", "looter"])
def test_after_undos_the_same_commands_get_the_same_answers(bot):
    walk = ["look", "n", "e", "look", "s", "w"] * 3
    detours = [line for command in walk for line in ("s", "look", "undo", "undo", command)]
    straight = recorded(*walk, map="large", bot=bot, name="straight.jsonl")
    winding = recorded(*detours, map="large", bot=bot, name="winding.jsonl")
    assert winding.undos == 2 * len(walk)
    assert list(winding.timeline.moves) == list(straight.timeline.moves)


def test_a_piped_game_imports_nothing_that_draws():
    result = spawn("play", "fountain", input="e\n", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +([\w.]+)\n", result.stderr))
    assert "simulator.ui.pipe" in imported
    assert not imported & {"rich", "textual", "jinja2", "simulator.core.frames"}


def test_the_screen_needs_a_terminal():
    assert "--screen needs a terminal" in cli("play", "fountain", "--screen", status=2).stderr
