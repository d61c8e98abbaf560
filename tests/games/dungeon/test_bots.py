import copy
import pickle
from itertools import pairwise
from statistics import mean, median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.core.buffers import shared_scratch
from simulator.core.maptools import map_tools
from simulator.games.dungeon.bots.collector import Collector
from tests.games.arena import AWKWARD, DUNGEON, IDLE, batch, ending, maze, outcomes, play, player, rubble

PACER = ["MOVE E"] * 5 + ["MOVE S"] * 3 + ["MOVE W"] * 5 + ["MOVE N"] * 3
MAPS = AWKWARD | {f"rubble {seed}": rubble(seed) for seed in range(12)}


@pytest.mark.parametrize("name", MAPS)
def test_no_stall_on_an_awkward_map(name):
    assert outcomes(DUNGEON, MAPS[name], "collector").keys() == {"won"}
    assert outcomes(DUNGEON, MAPS[name], "dodger").keys() == {"won"}
    assert outcomes(DUNGEON, MAPS[name], "dodger", "hunter", matches=50).keys() <= {"won", "caught"}
    assert outcomes(DUNGEON, MAPS[name], IDLE, "hunter").keys() == {"caught"}
    assert outcomes(DUNGEON, MAPS[name], IDLE, "looter").keys() <= {"caught", "looted"}
    assert outcomes(DUNGEON, MAPS[name], "collector", "hunter").keys() <= {"won", "caught"}


@pytest.mark.parametrize("corners", ["PGEB", "BEGP"])
def test_the_largest_dungeon_fits_in_memory_from_either_corner(corners):
    first, last = corners[0] + "." * 498 + corners[1], corners[2] + "." * 498 + corners[3]
    field = "\n".join(["win 1", first, *["." * 500] * 498, last])
    dungeon = DUNGEON.maps.read(field)
    assert outcomes(DUNGEON, dungeon, "collector", matches=1, max_turns=10**6) == {"won": 1}
    assert outcomes(DUNGEON, dungeon, IDLE, "hunter", matches=1, max_turns=10**6) == {"caught": 1}


def test_a_way_may_be_much_longer_than_the_dungeon_is_wide():
    assert outcomes(DUNGEON, maze(151, 2), "collector", matches=3, max_turns=10**6) == {"won": 3}


@pytest.mark.parametrize("size", [(5, 5), (19, 9), (9, 40), (60, 30), (190, 90)])
@pytest.mark.parametrize("name", ["collector", "dodger"])
def test_a_human_wins_generated_dungeons_alone(name, size):
    for seed in range(3):
        assert outcomes(DUNGEON, map_tools(DUNGEON).generate(*size, seed), name, matches=30) == {"won": 30}


def test_hunter_finds_an_idle_human_quickly():
    assert median(batch(DUNGEON, "medium", IDLE, "hunter", matches=10_000).lengths) <= 2 * 50


@pytest.mark.parametrize("human", ["random", PACER])
def test_hunter_catches_a_walker_sooner_than_chaser_does(human):
    hunter, chaser = (batch(DUNGEON, "medium", human, bot, matches=3000).lengths for bot in ("hunter", "chaser"))
    assert mean(hunter) < mean(chaser) / 2


@pytest.mark.parametrize("bot", ["hunter", "looter"])
def test_a_human_who_runs_in_circles_does_not_keep_a_bot_running_after_it(bot):
    assert "timeout" not in outcomes(DUNGEON, "win 1\nG.....\n......\n......\n.....E", PACER, bot, matches=2000)


def test_hunter_searches_again_where_it_looked_long_ago():
    cells = "win 0\nP#B" + "." * 30 + "\nE#"
    looks = [step.after.bot.at.column for step in play(DUNGEON, cells, IDLE, "hunter", max_turns=600)]
    ends = [column > 16 for column in looks if not 6 < column < 28]
    assert sum(one != other for one, other in pairwise(ends)) >= 4


def test_hunter_goes_round_a_wall_to_a_human_that_it_saw():
    steps = play(DUNGEON, "win 0\nP#B\n.#.\n.#.\n.#.\nE..", IDLE, "hunter")
    assert ending(DUNGEON, steps) == "caught"
    assert len(steps) < 2 * 25


@pytest.mark.parametrize("name", ["small", "medium", "large"])
def test_evasion_pays(name):
    wary, heedless = (
        outcomes(DUNGEON, name, Collector(evades=evades), "hunter", matches=2000)["won"] for evades in (True, False)
    )
    assert wary > heedless + 0.06 * 2000


@pytest.mark.parametrize(
    ("rows", "bot"),
    [
        ("P.......\n...B....\n...G...E", IDLE),
        ("P..B..GE\n.#####.#\n.......#", IDLE),
        ("P.....G.E\n####.####\n####.#B.#", ["MOVE E", "MOVE W"]),
        ("P.....G.E\n#########\n#####B.##", ["MOVE E", "MOVE W"]),
    ],
    ids=["beside the gold", "in the short way", "behind a wall", "behind the gold's wall"],
)
@pytest.mark.parametrize("name", ["collector", "dodger"])
def test_a_human_gets_past_a_harmless_bot(name, rows, bot):
    assert outcomes(DUNGEON, f"win 1\n{rows}", name, bot, max_turns=400).keys() == {"won"}


@pytest.mark.parametrize(("bot", "least"), [("hunter", 0.80), ("chaser", 0.87)])
def test_dodger_is_as_strong_on_generated_dungeons(bot, least):
    maps = [map_tools(DUNGEON).generate(*size, seed) for size in [(19, 9), (25, 13), (60, 30)] for seed in range(3)]
    assert mean(outcomes(DUNGEON, each, "dodger", bot)["won"] for each in maps) >= least * 200


def test_looter_takes_a_human_that_is_in_its_way():
    assert ending(DUNGEON, play(DUNGEON, "win 1\nG.E.B.P", IDLE, "looter")) == "caught"


def test_any_of_them_may_take_either_seat():
    assert outcomes(DUNGEON, "small", "looter").keys() == {"won"}
    assert outcomes(DUNGEON, "small", "hunter", IDLE).keys() == {"caught"}
    assert outcomes(DUNGEON, "win 1\nPGE#B.G.E", IDLE, "collector").keys() == {"looted"}


@given(
    lead_in=st.lists(st.sampled_from([*sorted(DUNGEON.vocabulary.commands.keys() - {"QUIT"}), "xyzzy"]), max_size=80),
    name=st.sampled_from(["collector", "looter", "dodger"]),
    seed=st.integers(0, 999),
)
def test_a_gatherer_wins_whatever_was_played_before_it_took_over(lead_in, name, seed):
    assert ending(DUNGEON, play(DUNGEON, "small", name, seed=seed, lead_in=lead_in)) == "won"


@pytest.mark.parametrize(
    "players", [("collector", "hunter"), ("looter", "collector"), ("hunter", "looter"), ("dodger", "hunter")]
)
def test_a_match_depends_neither_on_compiling_nor_on_earlier_matches(players):
    whole = batch(DUNGEON, "medium", *players, matches=30)
    used = [player(DUNGEON, name) for name in players]
    batch(DUNGEON, "large", *used, matches=1, compiled=False)
    later = batch(DUNGEON, "medium", *used, matches=15, first=15, compiled=False)
    assert (later.lengths, later.outcomes) == (whole.lengths[15:], whole.outcomes[15:])


@pytest.mark.parametrize("name", ["hunter", "collector", "looter", "dodger"])
def test_bots_that_share_scratch_play_as_they_do_apart(name):
    with shared_scratch():
        sharing = player(DUNGEON, name), player(DUNGEON, name)
    for seed in range(3):
        assert play(DUNGEON, "medium", *sharing, seed=seed) == play(DUNGEON, "medium", name, name, seed=seed)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda bot: pickle.loads(pickle.dumps(bot))])
@pytest.mark.parametrize("name", ["hunter", "collector", "looter", "dodger"])
def test_a_copy_plays_on_as_the_bot_would_have(name, duplicate):
    bot = player(DUNGEON, name)
    whole = play(DUNGEON, "large", name, seed=1, max_turns=60)
    play(DUNGEON, "large", bot, seed=1, max_turns=30)
    bot = duplicate(bot)
    assert len(whole) > 40
    for step in whole[30:]:
        assert bot.act() == step.event
        bot.hear(step.event, step.reply)
