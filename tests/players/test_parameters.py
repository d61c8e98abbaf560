"""Parameters and sweeps, from the flag to the replay and back."""

import pytest

from simulator.core.errors import InputError
from simulator.core.game import HUMAN
from simulator.core.registry import find_game
from simulator.players.parameters import checked_values
from simulator.players.parsing import read_players
from tests.support import cli, entries, json_lines, typed, write

TEXT_BOT = """
class Bot:
    def __init__(self, briefing, command: str = "LOOK", times=1):
        self.commands = [command] * times
    def act(self, reply):
        return self.commands.pop() if self.commands else "QUIT"
"""


def players(text):
    return [(spec.label, spec.parameters) for spec in read_players(find_game("dungeon"), HUMAN, text)]


def test_several_lists_give_every_combination():
    write("a (1).py", TEXT_BOT)
    assert players("python:a (1).py:Bot( times = [1,0x2], command=['a:b=c)', \"x\"] )") == [
        (f"python:a (1).py:Bot({text})", text)
        for text in (f"times={times}, command={command!r}" for times in (1, 2) for command in ("a:b=c)", "x"))
    ]


def test_text_in_a_parameter_stays_as_typed():
    write("bot.py", TEXT_BOT)
    assert players("python:bot.py:Bot(tag='👩‍💻🩷')")[0][0] == "python:bot.py:Bot(tag='👩‍💻🩷')"


def test_a_name_shows_only_what_is_swept():
    assert players("my (best)=collector(evades=False)") == [("my (best)", "evades=False")]
    assert players("c=Collector(evades=[True])") == [("c(evades=True)", "evades=True")]
    assert players("collector()") == [("collector", "")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("collector(evade=False)", "unknown parameter 'evade'; did you mean 'evades'"),
        ("collector(evades=0)", "evades must be True or False, not 0"),
        ("collector(evades=[True, 'no'])", "evades must be True or False, not 'no'"),
        ("collector(evades=false)", "evades must be a number, True, False"),
        ("collector(evades=open('x', 'w'))", "evades must be a number, True, False"),
        ("collector(False)", "parameters are written NAME=VALUE"),
        ("collector(evades=True)(x=1)", "parameters are written NAME=VALUE"),
        ("collector(evades=True", "must end with a"),
        ("collector(evades=True, evades=False)", "a name of its own"),
        ("collector(**{})", "a name of its own"),
        ("collector(evades=[])", "leaves nothing to play"),
        ("collector(evades=[True, True])", "has evades=True twice"),
        (f"collector(evades={'9' * 5000})", "parameters are written NAME=VALUE"),
        (f"collector(a={[*range(99)]}, b={[*range(99)]})", "more than the limit"),
        ("random(seed=1)", "it has none"),
        ("dodger(caution=-1)", "cannot take caution=-1"),
    ],
)
def test_a_wrong_parameter_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        players(text)


def test_values_are_held_against_annotations_and_defaults():
    class Bot:
        def __init__(self, a: int | None = 0, b: float = 0, c: tuple[int, ...] = (), d=2, **others):
            pass

    assert checked_values(Bot, "a=None, b=1, c=(1, 2), d=0.5, e='x'") == {
        "a": None, "b": 1, "c": (1, 2), "d": 0.5, "e": "x"
    }  # fmt: skip
    for wrong in ("a=1.5", "a=True", "b='1'", "c=(1, 'x')", "d='x'"):
        with pytest.raises(InputError, match="must be"):
            checked_values(Bot, wrong)


def test_an_alias_is_seen_through_and_an_annotation_need_not_be_defined():
    type Steps = int

    class Bot:
        def __init__(self, log: OnlyForMypy = None, steps: Steps = 1): ...  # noqa: F821

    assert checked_values(Bot, "steps=2, log='x'") == {"steps": 2, "log": "x"}
    with pytest.raises(InputError, match="steps must be a whole number"):
        checked_values(Bot, "steps='x'")


def test_a_text_bot_gets_them_after_the_briefing():
    write("bot.py", TEXT_BOT)
    sweep = ("run", "dungeon", "--bot", "none", "--matches", 1, "--json", "--human")
    assert [row["turns"] for row in json_lines(cli(*sweep, "python:bot.py:Bot(times=[0, 3])").stdout)] == [1, 4]
    refused = cli(*sweep, "python:bot.py:Bot(times=[0, 'x'])", "--save", "r.db", status=2)
    assert "times must be a number, not 'x'" in refused.stderr
    assert "did you mean 'times'" in cli("play", "dungeon", "--human", "python:bot.py:Bot(time=1)", status=2).stderr
    assert "only a batch" in cli("play", "dungeon", "--human", "python:bot.py:Bot(times=[1, 2])", status=2).stderr


def test_a_replay_brings_back_a_built_in_player_with_its_parameters():
    start = ("play", "dungeon", "--seed", 3, "--bot", "rash=collector(evades=False)", "--record")
    cli(*start, "whole.jsonl", input=typed(*["LOOK"] * 60))
    cli(*start, "parts.jsonl", input=typed("LOOK"))
    cli("resume", "parts.jsonl", input=typed(*["LOOK"] * 59))
    assert entries("parts.jsonl")[0]["parameters"] == {"bot": "evades=False"}
    assert entries("parts.jsonl") == entries("whole.jsonl")
    cli("verify", "parts.jsonl", "--players")


def test_a_scenario_file_sweeps_and_a_saved_run_remembers():
    write("s.toml", 'game = "dungeon"\nmatches = 20\n[players]\nhuman = "c=collector(evades=[True, False])"')
    careful, rash = json_lines(cli("run", "s.toml", "--save", "r.db", "--json").stdout)
    assert (careful["human"], rash["human"]) == ("c(evades=True)", "c(evades=False)")
    assert careful["turns"] != rash["turns"]
    cli("verify", "r.db", "--players")
    cli("export", "r.db", "--match", 21, "-o", "one.jsonl")
    assert entries("one.jsonl")[0]["parameters"] == {"human": "evades=False"}
    cli("verify", "one.jsonl", "--players")
