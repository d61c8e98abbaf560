import random

import pytest

from simulator.core.errors import InputError
from simulator.core.game import HUMAN
from simulator.core.maptools import map_tools
from simulator.core.timeline import Timeline
from simulator.games.dungeon.tools import solve as dungeon_solver
from simulator.games.dungeon.tools import tours
from simulator.games.fountain.tools import solve as cavern_solver
from tests.games.arena import DUNGEON, FOUNTAIN, read


def solved(game, source, seed=0):
    """The set-up, and its solution, which is played to see that it wins."""
    setup = game.draw_setup(read(game, source), seed, False)
    solution = map_tools(game).solve(setup)
    if solution:
        timeline = Timeline.begin(game, setup)
        for command in solution.commands:
            timeline = timeline.play(command)
        assert game.endings[timeline.state.outcome].name == "won"
    return setup, solution


def fewest_turns(game, setup):
    """By trying every command in every state."""
    states, turns = {game.start(setup)}, 0
    met = set(states)
    while states:
        turns += 1
        states = {game.reduce(setup, state, event)[0] for state in states for event in game.vocabulary.events} - met
        if any(state.outcome and game.endings[state.outcome].winner == HUMAN for state in states):
            return turns
        met |= states
    return None


def scattered(chance, chars, width):
    chars = chance.sample(chars, len(chars))
    return "\n".join("".join(chars[at : at + width]) for at in range(0, len(chars), width))


def test_dungeon_scripts_are_as_short_as_brute_force_finds():
    chance, compared = random.Random(1), 0
    while compared < 25:
        try:
            setup, solution = solved(DUNGEON, f"win {compared % 5}\n" + scattered(chance, "GGGGGEE####" + "." * 13, 6))
        except InputError:
            continue
        assert (len(solution.commands), solution.is_shortest) == (fewest_turns(DUNGEON, setup), True)
        compared += 1


def test_cavern_scripts_are_as_short_as_brute_force_finds():
    chance, lengths = random.Random(2), set()
    for number in range(60):
        cavern = f"arrows {number % 3}\n" + scattered(chance, "EFMMAAPPPP" + "." * 10, 5)
        setup, solution = solved(FOUNTAIN, cavern)
        lengths.add(length := solution and len(solution.commands))
        assert length == fewest_turns(FOUNTAIN, setup), cavern
    assert None in lengths
    assert len(lengths) > 8


def test_a_maelstrom_is_ridden_where_that_is_shorter():
    assert solved(FOUNTAIN, "...F\nEM..")[1].commands[:2] == ("move east", "enable fountain")


def test_an_amarok_is_shot_where_a_sweep_will_land():
    commands = solved(FOUNTAIN, "arrows 1\nPPP.AF\nE....P\nPP.MPP")[1].commands
    assert sum(command.startswith("shoot") for command in commands) == 1


@pytest.mark.parametrize("module", [tours, dungeon_solver])
def test_with_too_much_gold_a_good_route_is_not_called_the_shortest(module, monkeypatch):
    shortest = solved(DUNGEON, "large")[1]
    monkeypatch.setattr(module, "EFFORT", 100)
    good = solved(DUNGEON, "large")[1]
    assert (shortest.is_shortest, good.is_shortest) == (True, False)
    assert len(shortest.commands) <= len(good.commands) < 1.5 * len(shortest.commands)


def test_with_too_many_states_a_cavern_is_still_solved(monkeypatch):
    monkeypatch.setattr(cavern_solver, "EFFORT", 100)
    assert not solved(FOUNTAIN, map_tools(FOUNTAIN).generate(20, 20, 0))[1].is_shortest


def test_a_cavern_is_not_called_lost_on_a_guess(monkeypatch):
    lost = "arrows 0\nE....MFP"
    assert solved(FOUNTAIN, lost)[1] is None
    monkeypatch.setattr(cavern_solver, "EFFORT", 50)
    with pytest.raises(InputError, match="too many ways"):
        solved(FOUNTAIN, lost)
