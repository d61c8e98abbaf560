"""Python players: the typed form, packages, and debugging."""

import pytest

from tests.support import WALLED_OFF, cli, entries, typed, write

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
