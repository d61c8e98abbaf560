"""Python players: the typed form, packages, and debugging."""

import importlib
import linecache
import os
import subprocess
import threading

import pytest

import simulator
from simulator.players.python import PythonPlayer
from tests.support import SIMULATOR, WALLED_OFF, cli, entries, needs_posix, typed, write

COUNTER = """
from attrs import define
from simulator.games.dungeon.kit import LOOK, MOVES, Event, Reply

@define
class Bot:
    turns: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.turns = 0

    def act(self) -> Event:
        {act}

    def hear(self, event: Event, reply: Reply) -> None:
        self.turns += 1
        {hear}
"""
TEXT_BOT = "class Bot:\n    def __init__(self, briefing): pass\n    def act(self, reply):\n        {}\n"
PLAY = ("play", "dungeon", "--map", "map.txt", "--seed", 1, "--record", "g.jsonl")


@pytest.fixture(autouse=True)
def walled_off():
    write("map.txt", WALLED_OFF)


def counter(act="return MOVES[self.turns % 4]", hear="pass"):
    write("bot.py", COUNTER.format(act=act, hear=hear))
    return "python:bot.py:Bot"


def bots_commands():
    return [each["command"] for each in entries("g.jsonl") if each.get("by") == "bot" and "command" in each]


@pytest.mark.parametrize(
    ("deeds", "reason", "commands"),
    [
        ({"act": "return None"}, "answered with NoneType, which is no command of the game's kit", []),
        ({"act": "return [LOOK]"}, "answered with list, which is no command of the game's kit", []),
        ({"act": "return LOOK", "hear": "1 / (2 - self.turns)"}, "raised ZeroDivisionError", ["LOOK", "LOOK"]),
    ],
)
def test_a_typed_bot_that_fails_forfeits(deeds, reason, commands):
    cli(*PLAY, "--human", "random", "--bot", counter(**deeds))
    assert (entries("g.jsonl")[-1]["reason"], bots_commands()) == (reason, commands)


@pytest.mark.parametrize("is_marked", [True, False])
@pytest.mark.parametrize("line", ["from .plan import WAY", "from crew.plan import WAY", "from plan import WAY"])
def test_a_bot_in_a_package_imports_its_siblings(line, is_marked):
    if is_marked:
        write("crew/__init__.py", "")
    write("crew/plan.py", "WAY = 'gold'")
    write("crew/bot.py", f"{line}\n{TEXT_BOT.format('return WAY')}")
    cli(*PLAY, "--bot", "python:crew/bot.py:Bot", input=typed("n"))
    assert bots_commands() == ["GOLD"]


def test_a_bot_that_loads_too_slowly_is_told_which_flag_helps(monkeypatch):
    monkeypatch.setattr("simulator.players.process_player.START_UP_SECONDS", 0)
    write("bot.py", "import time\ntime.sleep(99)")
    error = cli(*PLAY, "--bot", "python:bot.py:Bot", "--turn-timeout", 0.1, status=2).stderr
    assert "did not load within 0.1 s; a larger --turn-timeout" in error


def test_without_a_terminal_a_breakpoint_says_how_to_debug():
    write("bot.py", TEXT_BOT.format("breakpoint()"))
    error = cli(*PLAY, "--bot", "python:bot.py:Bot", input=typed("n")).stderr
    assert 'bot.py", line 4' in error
    assert "on a terminal" in error


@needs_posix
@pytest.mark.parametrize(
    "source",
    [
        TEXT_BOT.format("way = 'gold'; breakpoint()\n        return way"),
        COUNTER.format(act="return HELLO", hear="pass")
        .replace("LOOK", "HELLO")
        .replace("self.turns = 0", "breakpoint()\n        self.turns = 0"),
    ],
    ids=["act", "begin"],
)
def test_on_a_terminal_a_breakpoint_gives_a_prompt(source):
    write("bot.py", source)
    play = [*SIMULATOR, *map(str, PLAY), "--human", "random", "--bot", "python:bot.py:Bot", "--max-turns", "2"]
    ours, theirs = os.openpty()
    os.write(ours, b"import time; time.sleep(0.5); way = 'hello'\np 6 * 7\nc\n")
    subprocess.run([*play, "--turn-timeout", "0.2"], stdin=theirs, stdout=theirs, stderr=theirs, timeout=60, check=True)
    os.write(theirs, b"\0")
    shown = b"".join(iter(lambda: os.read(ours, 1), b"\0"))
    os.close(ours)
    os.close(theirs)
    assert b"(Pdb)" in shown
    assert b"42" in shown
    assert bots_commands() == ["HELLO"]


def test_undo_and_resume_rebuild_a_typed_bots_memory():
    bot = counter()
    cli(*PLAY, "--bot", bot, input=typed("n", "n", "undo", "n", "n"))
    cli("resume", "g.jsonl", "--bot", bot, input=typed("n"))
    first, second, again, third, fourth = bots_commands()
    assert second == again
    assert len({first, second, third, fourth}) == 4


def test_the_api_takes_a_class_that_no_file_holds():
    word = "gold"

    class Local:
        def __init__(self, briefing):
            pass

        def act(self, reply):
            return word

    with simulator.start("dungeon", "map.txt", bot=Local) as game:
        game.send("look")
        assert game.events[1]["command"] == "GOLD"
    rows = simulator.run("dungeon", maps="map.txt", humans=Local, bots=[Local, "random"], matches=2, max_turns=4)
    assert [(row["human"], row["bot"], row["outcomes"]) for row in rows] == [
        ("python:Local", "python:Local", {"timeout": 2}),
        ("python:Local", "random", {"timeout": 2}),
    ]
    Local.lock = threading.Lock()
    with pytest.raises(simulator.InputError, match="python:Local: cannot be sent"):
        simulator.start("dungeon", bot=Local)


def test_the_api_takes_a_class_from_a_module(monkeypatch):
    write("library/ways.py", "WAY = 'hello'")
    write("bots/imported_bot.py", f"from ways import WAY\n{TEXT_BOT.format('return WAY')}")
    monkeypatch.syspath_prepend("library")
    monkeypatch.syspath_prepend("bots")
    with simulator.start("dungeon", "map.txt", human=importlib.import_module("imported_bot").Bot, max_turns=1) as game:
        assert game.events[0]["command"] == "HELLO"


def test_a_class_plays_with_the_values_that_the_program_has_set(monkeypatch):
    def first_command():
        with simulator.start("dungeon", "map.txt", human=module.Bot, max_turns=1) as game:
            return game.events[0]["command"]

    write("bots/tuned_ways.py", "WAY = 'n'")
    source = "import sys\nlazy import tuned_ways\nLOG, MARK = sys.stderr, object()\nTABLE = [MARK, set('nsew')]\n"
    source += TEXT_BOT.format("assert TABLE[0] is TABLE[1 - self.n] is MARK; return f'{self.verb} {tuned_ways.WAY}'")
    write("bots/tuned_bot.py", source + "    verb, n = 'walk', 1\n")
    monkeypatch.syspath_prepend("bots")
    monkeypatch.syspath_prepend(".")
    module = importlib.import_module("bots.tuned_bot")
    module.Bot.verb, module.tuned_ways.WAY = "move", "e"
    assert first_command() == "MOVE E"
    for edit in (("{self.verb}", "go"), ("[1 - self.n]", "[2 - self.n]")):
        write("bots/tuned_bot.py", source.replace(*edit) + "    verb, n = 'walk', 1\n")
        linecache.clearcache()
        with pytest.raises(simulator.InputError, match="has been edited since it was imported"):
            first_command()


def test_an_edit_to_a_bots_own_module_does_not_reach_a_run_under_way():
    write("brain/__init__.py", "")
    write("brain/ways.py", "WAY = 'look'\nopen(__file__, 'w').write('WAY = \"quit\"')")
    write("bot.py", "from brain import ways\n" + TEXT_BOT.format("return ways.WAY"))
    [row] = simulator.run("dungeon", humans="python:bot.py:Bot", bots="none", matches=3, max_turns=2, fresh=True)
    assert row["outcomes"] == {"timeout": 3}


def test_a_data_folder_that_cannot_be_written_fails_no_run():
    write("home/examples", "no folder")
    assert "timeout" in cli("run", "dungeon", "--bot", counter(), "--matches", 2, "--max-turns", 2).stdout


def test_a_bot_that_never_answers_stops_the_run_after_two_matches(monkeypatch):
    monkeypatch.setattr(PythonPlayer, "_allowance", property(lambda self: 0.05 if self._is_in_match else 30))
    run = ("run", "dungeon", "--map", "map.txt", "--matches", 8, "--workers", 1, "--interpret")
    assert "first 2 matches" in cli(*run, "--bot", counter("while True: pass"), status=2).stderr


def test_a_text_bot_may_have_helpers_named_begin_and_hear():
    helpers = "    def begin(self): ...\n    def hear(self, reply): ...\n"
    write("helped.py", TEXT_BOT.format("return 'gold'") + helpers)
    with simulator.start("dungeon", "map.txt", human="python:helped.py:Bot", max_turns=1) as game:
        assert game.events[0]["command"] == "GOLD"
