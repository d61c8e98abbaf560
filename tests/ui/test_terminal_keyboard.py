"""What a terminal makes of a typed line, on the console and on the screen alike."""

from pathlib import Path

import pytest

from simulator.core.frames import picture_of
from simulator.core.registry import find_game, game_names
from simulator.ui.console import Console
from simulator.ui.keyboard import hint_for
from simulator.ui.printer import Printer
from simulator.ui.theme import load_theme
from tests.support import WALLED_OFF, entries
from tests.ui.helpers import session_of, without_codes

CAVERN = "E..A\n....\nP..F\n.M.."


@pytest.fixture
def typing(monkeypatch, capsys):
    """Gives the commands that were logged, and what the console printed after its introduction."""

    def play(*lines, game="dungeon", map=None):
        waiting = iter([*lines, "q"])
        monkeypatch.setattr("builtins.input", lambda prompt: next(waiting))
        bot = {"bot": "none"} if game == "dungeon" else {}
        with session_of(Path("game.jsonl"), game, map or (WALLED_OFF if bot else CAVERN), **bot) as session:
            Console(session, Printer(load_theme())).play()
        logged = [entry.get("command", "undo") for entry in entries("game.jsonl")[1:] if "outcome" not in entry]
        return logged, without_codes(capsys.readouterr().out)

    return play


@pytest.mark.parametrize(
    ("game", "commands"),
    [
        ("dungeon", {"pick up": "PICKUP", "Take the gold.": "PICKUP", "go north": "MOVE N", "move up": "MOVE N"}),
        ("dungeon", {"l": "LOOK", "left": "MOVE W", "walk to the south": "MOVE S", "i": "GOLD", "u": "undo"}),
        ("fountain", {"fire east": "shoot east", "go down": "move south", "turn off the fountain": "disable fountain"}),
    ],
)
def test_the_words_of_text_games_are_logged_as_the_games_commands(typing, game, commands):
    assert typing(*commands, game=game)[0] == list(commands.values())


@pytest.mark.parametrize("game", ["dungeon", "fountain"])
def test_what_is_no_command_costs_nothing_and_is_not_logged(typing, game):
    logged, text = typing("?", "save", "map", "u", "xyzzy", "mvoe e", "move", " ", "the", "\x1b[2J" * 999, game=game)
    assert logged == []
    assert "Invalid command" not in text
    assert " bot" not in text


@pytest.mark.parametrize("name", game_names())
def test_every_phrase_and_warning_is_for_a_command(name):
    game = find_game(name)
    assert {*picture_of(game).phrases.values(), *picture_of(game).warnings} <= set(game.vocabulary.commands)


@pytest.mark.parametrize(
    ("game", "line", "meant"),
    [
        ("dungeon", "move up", "MOVE N"),
        ("dungeon", "mvoe soth", "MOVE S"),
        ("fountain", "fire east", "shoot east"),
        ("fountain", "shot west", "shoot west"),
        ("fountain", "disabel", "disable fountain"),
        *(("dungeon", line, None) for line in ("fire east", "shoot n", "q", "quti", "x", "move", "drop gold", "redo")),
        *(("dungeon", line, None) for line in ("nouth", "move est", "move northwest", "look north", "do not move n")),
        *(("fountain", line, None) for line in ("unable fountain", "kill east", "shoot", "qui", "turn of fountain")),
    ],
)
def test_a_hint_is_never_the_opposite_of_what_was_meant(game, line, meant):
    hint = hint_for(find_game(game), line)
    assert hint == f"did you mean {meant}?" if meant else "did you mean" not in hint


@pytest.mark.parametrize(
    ("before", "asks"),
    [
        ("hello look e pickup e", False),
        ("look e pickup e", True),  # how much gold wins is not known
        ("hello e pickup e", True),  # the exit has not been seen
        ("hello look e e", True),
        ("hello look e pickup e u", True),
    ],
)
def test_quitting_asks_first_unless_the_replies_show_that_it_wins(typing, before, asks):
    logged, text = typing(*before.split(), "exit", "n")
    assert ("Are you sure?" in text, "QUIT" in logged, "MOVE N" in logged) == (asks, not asks, False)


@pytest.mark.parametrize(("before", "said"), [("look s", "this is no exit"), ("s", "unless this is an exit")])
def test_the_warning_tells_a_tile_that_was_seen_from_one_that_was_not(typing, before, said):
    assert said in typing(*before.split(), "exit", "n")[1]


def test_yes_gives_up(typing):
    assert typing("x", "Y", game="fountain")[0] == ["quit"]


def test_the_caverns_map_and_help_tell_the_hazards_apart(typing):
    _, text = typing("s", "e", "s", "e", "n", "n", "w", "map", "help", game="fountain", map=CAVERN)
    assert "│ E │ @ │ a!│   │" in text
    assert "│ p!│ p!│ a!│   │" in text
    assert "│   │ pm│ m!│   │" in text
    assert all(f"{hazard[0]}! {hazard} near" in text for hazard in ("pit", "maelstrom", "amarok"))
    assert "diagonals included" in text
