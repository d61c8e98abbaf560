"""CI runs this file on each supported Python."""

import hashlib
import os
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

import simulator
from simulator.core.registry import find_game, player_entries
from tests.support import WALLED_OFF, cli, entries, json_lines, spawn, typed, write

CATALOGUE = [
    ("dungeon", "small", 0, ([7, 4], [3, 16])),
    ("dungeon", "small", 1, ([5, 2], [6, 6])),
    ("dungeon", "medium", 7, ([5, 2], [1, 4])),
    ("dungeon", "large", 999999999999999, ([21, 6], [28, 37])),
    ("fountain", "small", 0, "E.A. ..P. .... ..FM"),
    ("fountain", "medium", 7, "E..... ..A..A ..F.M. ..P... ...... ..P..."),
    ("fountain", "large", 999999999999999, "E......P .......M ........ ........ .....P.. P..M..F. A......A ..A....P"),
]


@pytest.mark.parametrize(("game", "map", "seed", "drawn"), CATALOGUE)
def test_a_seed_keeps_its_set_up(game, map, seed, drawn):
    cli("play", game, "--map", map, "--seed", seed, "--record", "g.jsonl")
    setup = entries("g.jsonl")[0]["setup"]
    assert ((setup["human"], setup["bot"]) if game == "dungeon" else " ".join(setup["rows"])) == drawn


@pytest.mark.parametrize(
    ("workers", "environment"),
    [
        (
            1,
            {
                "PYTHONHASHSEED": "1",
                "LC_ALL": "C",
                "PYTHONUTF8": "0",
                "PYTHONCOERCECLOCALE": "0",
                "TZ": "Asia/Kathmandu",
            },
        ),
        (3, {"PYTHONHASHSEED": "2", "LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "latin-1", "TZ": "America/Adak"}),
    ],
)
def test_the_same_bytes_in_any_environment(workers, environment):
    options = {"env": os.environ | environment}
    write(
        "duel.toml", 'game = "dungeon"\nplayers.human = ["random", { name = "Zoë", script = ["e", "!é"], loop = true }]'
    )
    played = spawn(
        "play",
        "dungeon",
        "--bot",
        "chaser",
        "--seed",
        9,
        "--record",
        "g.jsonl",
        input=typed("é", "look", "n"),
        **options,
    )
    run = ("run", "duel.toml", "--bot", "chaser", "--matches", 300, "--interpret", "--workers", workers, "--json")
    outputs = [
        played.stdout,
        Path("g.jsonl").read_text("utf-8"),
        spawn("replay", "g.jsonl", **options).stdout,
        spawn(*run, **options).stdout,
    ]
    assert hashlib.sha256("".join(outputs).encode()).hexdigest()[:16] == "5890a5c23244fb3d"


@pytest.mark.parametrize("game", ["dungeon", "fountain"])
def test_a_match_alone_equals_that_match_in_a_batch(game):
    cli("run", game, "--map", "medium", "--matches", 12, "--seed", 10**15 - 1, "--interpret", "--save", "r.db")
    for number in range(1, 13):
        in_batch = simulator.load("r.db", number)
        alone = simulator.start(game, "medium", seed=in_batch.seed, human=find_game(game).default_players["human"])
        assert alone.events == in_batch.events


class Sittings(RuleBasedStateMachine):
    """One game played over many sittings, with undos, beside the same commands played straight through."""

    @initialize(bot=st.sampled_from([*player_entries("dungeon"), "none"]), seed=st.integers(0, 99))
    def begin(self, bot, seed):
        self.options, self.surviving = {"bot": bot, "seed": seed}, []
        cli("play", "dungeon", "--map", "map.txt", "--bot", bot, "--seed", seed, "--record", "g.jsonl", "--force")

    @rule(lines=st.lists(st.sampled_from(["undo", "undo", "look", "e", "s", "w", "pickup", "gold", "", "help", "x y"])))
    def sit_down(self, lines):
        cli("resume", "g.jsonl", input=typed(*lines))
        for line in lines:
            if line == "undo":
                del self.surviving[-1:]
            elif line not in ("", "help"):
                self.surviving.append(line)
        straight = simulator.start("dungeon", "map.txt", **self.options)
        for line in self.surviving:
            straight.send(line)
        assert simulator.load("g.jsonl").events == straight.events
        assert json_lines(cli("replay", "g.jsonl", "--json").stdout) == [straight.describe()]
        cli("verify", "g.jsonl", "--players")


def test_the_replay_always_equals_what_was_played():
    write("map.txt", WALLED_OFF.replace("#..E#", "#...#"))  # the bot can end nothing
    run_state_machine_as_test(Sittings, settings=settings(max_examples=20, stateful_step_count=6))
