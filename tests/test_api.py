import multiprocessing
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import simulator
from tests.support import ROOT, WALLED_OFF, cli, entries, json_lines, typed, write


def test_a_game_from_the_api_is_the_game_from_the_command_line():
    game = simulator.start("dungeon", "large", seed=4)
    heard = game.send("look") + game.send("oops")
    assert game.undo()
    heard += game.send("e")
    game.save("api.jsonl")
    options = ("--map", "large", "--seed", 4, "--record", "cli.jsonl")
    assert cli("play", "dungeon", *options, input=typed("look", "oops", "undo", "e")).stdout == typed(*heard)
    assert Path("api.jsonl").read_bytes() == Path("cli.jsonl").read_bytes()
    with pytest.raises(simulator.InputError, match="exists"):
        game.save("cli.jsonl")


def test_a_branch_leaves_its_parent_alone_and_the_bot_goes_on_as_it_would():
    game = simulator.start("dungeon", "large", seed=4)
    for command in "eesw":
        game.send(command)
    branch = game.branch(3)
    assert (branch.turn, game.turn) == (4, 8)
    branch.send("s")
    branch.send("w")
    assert branch.events == game.events
    assert branch.send("quit") == ["LOSE"]
    assert (branch.outcome, game.outcome) == ("quit", None)


def test_states_are_values():
    game = simulator.start("fountain", "large", seed=1)
    game.send("e")
    game.send("w")
    assert {game.state_at(0), game.state, pickle.loads(pickle.dumps(game.state))} == {game.state}
    assert (
        simulator.fold("fountain", game.setup, game.events[:1]) == game.after(game.state, "east")[0] == game.state_at(1)
    )


def test_a_loaded_game_can_be_played_on_and_its_file_stays():
    write("map.txt", WALLED_OFF)
    cli("play", "dungeon", "--map", "map.txt", "--record", "g.jsonl", input=typed("e", "pickup"))
    before = Path("g.jsonl").read_bytes()
    game = simulator.load("g.jsonl")
    assert game.send("e") + game.send("quit") == ["Success", "WIN"]
    assert Path("g.jsonl").read_bytes() == before
    with pytest.raises(simulator.InputError, match="the game is over"):
        game.send("look")


def test_an_outside_bot_lives_as_long_as_the_game():
    with simulator.start("dungeon", "large", seed=1, bot=f"python:{ROOT}/docs/examples/seeker.py:Seeker") as game:
        game.send("gold")
        assert game.events[1]["command"] == "LOOK"


def test_run_gives_what_the_command_prints():
    printed = json_lines(cli("run", "fountain", "--map", "small", "--matches", 20, "--json").stdout)
    assert simulator.run("fountain", maps="small", matches=20) == printed


def test_a_replay_that_no_longer_holds_fails_an_assertion():
    simulator.start("fountain", human="explorer").save("g.jsonl")
    simulator.assert_replay_holds("g.jsonl", players=True)
    write("g.jsonl", Path("g.jsonl").read_text().replace("You win!", "You won!"))
    with pytest.raises(AssertionError, match=r"g\.jsonl, line \d+: turn \d+"):
        simulator.assert_replay_holds("g.jsonl")


@pytest.mark.parametrize(
    "options",
    [{"seed": -1}, {"seed": 1.5}, {"max_turns": 0}, {"bot": "nobody"}, {"win": -1}, {"win": 1.5}, {"turn_timeout": -1}],
)
def test_bad_arguments_raise_input_errors(options):
    with pytest.raises(simulator.InputError):
        simulator.start("dungeon", **options)


@pytest.mark.parametrize(("method", "argument"), [("send", 5), ("send", "a\udcff"), ("state_at", 0.5), ("branch", "1")])
def test_a_bad_argument_leaves_the_game_as_it_was(method, argument):
    game = simulator.start("fountain")
    game.send("e")
    with pytest.raises(simulator.InputError):
        getattr(game, method)(argument)
    assert game.turn == 1


def test_numpys_integers_count_as_numbers():
    one, two = np.arange(1, 3)
    simulator.run("dungeon", matches=two, seed=one, win=one, max_turns=two * 50, workers=one, save="r.db")
    simulator.load("r.db", two).branch(two).save("g.jsonl")
    assert entries("g.jsonl")[0]["parent"] == {"file": "r.db", "turn": 2, "match": 2}
    assert simulator.start("dungeon", seed=one, win=two, max_turns=two).send("hello") == ["Gold to win: 2"]


def test_a_pickled_game_goes_on_alike_and_apart():
    game = simulator.start("dungeon", "large", seed=5)
    game.send("look")
    twin = pickle.loads(pickle.dumps(game))
    for each in (game, twin):
        for command in ("e", "gold", "s"):
            each.send(command)
    assert (twin.events, twin.turn) == (game.events, 8)


def test_a_saved_run_can_be_asserted_on_too():
    simulator.run("fountain", matches=3, save="r.db")
    simulator.assert_replay_holds("r.db", players=True)
    write("r.db", Path("r.db").read_bytes().replace(b"explorer", b"explorez"))
    with pytest.raises(AssertionError, match="checksum"):
        simulator.assert_replay_holds("r.db")


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_results_do_not_depend_on_the_callers_start_method(method):
    options = {"humans": "random", "bots": "chaser", "matches": 2000, "max_turns": 200}
    script = typed(
        "import multiprocessing, simulator",
        f"multiprocessing.set_start_method({method!r})",
        f"print(simulator.run('dungeon', **{options}, compile=False, workers=2))",
    )
    output = subprocess.check_output([sys.executable, write("unguarded.py", script)], text=True)
    assert output == f"{simulator.run('dungeon', **options, compile=True)}\n"
