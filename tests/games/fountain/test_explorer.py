import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.core.maptools import map_tools
from tests.games.arena import FOUNTAIN, batch, ending, outcomes, play, player


def commands(cavern, **options):
    return [step.command for step in play(FOUNTAIN, cavern, "explorer", **options)]


def test_it_shoots_before_it_enters_where_a_monster_may_be():
    there = ["move east", "shoot east", "move east", "move east"]
    assert commands("E.AF") == [*there, "enable fountain", *["move west"] * 3]


def test_it_takes_no_risk_while_a_safe_way_is_left():
    assert outcomes(FOUNTAIN, "E..P.F\n......\n......\n......", "explorer", matches=1) == {"won": 1}


def test_it_rides_a_maelstrom_when_it_has_no_arrow():
    steps = play(FOUNTAIN, "arrows 0\nE...M..F\n....M...\n....M...", "explorer")
    assert any(step.reply.sweeps for step in steps)
    assert ending(FOUNTAIN, steps) == "won"


@pytest.mark.parametrize("cavern", ["E.PF", "arrows 0\nE.AF"])
def test_it_gives_up_before_certain_death(cavern):
    assert commands(cavern) == ["move east", "quit"]


def test_it_crosses_the_largest_cavern():
    cavern = "\n".join(["E" + "." * 99, *["." * 100] * 98, "." * 99 + "F"])
    assert outcomes(FOUNTAIN, cavern, "explorer", matches=1, max_turns=20_000) == {"won": 1}


def test_it_wins_most_generated_caverns():
    caverns = [map_tools(FOUNTAIN).generate(12, 9, seed) for seed in range(40)]
    assert sum(outcomes(FOUNTAIN, cavern, "explorer", matches=1)["won"] for cavern in caverns) >= 36


def test_no_cavern_keeps_it_going_for_ever():
    chance, explorer = random.Random(1), player(FOUNTAIN, "explorer")
    for _ in range(300):
        rows, columns = chance.randint(1, 6), chance.randint(2, 6)
        rooms = ["E", "F", *chance.choices(".MPA", (10, 6, 1, 1), k=rows * columns - 2)]
        chance.shuffle(rooms)
        grid = ["".join(rooms[row * columns : (row + 1) * columns]) for row in range(rows)]
        cavern = "\n".join([f"arrows {chance.choice((0, 0, 1, 3))}", *grid])
        assert ending(FOUNTAIN, play(FOUNTAIN, cavern, explorer)) != "timeout", cavern


@given(st.lists(st.sampled_from([*sorted(FOUNTAIN.vocabulary.commands.keys() - {"quit"}), "xyzzy"]), max_size=60))
def test_it_wins_whatever_was_played_before_it_took_over(lead_in):
    cavern = "arrows 99\nE.F..\n..M..\n.....\n....M"
    assert ending(FOUNTAIN, play(FOUNTAIN, cavern, "explorer", lead_in=lead_in)) == "won"


def test_a_match_depends_neither_on_compiling_nor_on_earlier_matches():
    whole, used = batch(FOUNTAIN, "large", "explorer", matches=200), player(FOUNTAIN, "explorer")
    batch(FOUNTAIN, "medium", used, matches=20, compiled=False)
    later = batch(FOUNTAIN, "large", used, matches=100, first=100, compiled=False)
    assert (later.lengths, later.outcomes) == (whole.lengths[100:], whole.outcomes[100:])
