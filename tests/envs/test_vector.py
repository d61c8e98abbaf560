"""The vector environment agrees with the single one and with `play`, and keeps Gymnasium's contract."""

from functools import cache

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from hypothesis import given, settings
from hypothesis import strategies as st

import simulator
from simulator.envs import PolicyPlayer
from simulator.envs.vector import QUEUED_SEEDS
from tests.support import HALL, ROOT, cli, write

DUNGEON, FOUNTAIN = "simulator/Dungeon-v0", "simulator/Fountain-v0"
CASES = {
    "chaser": (DUNGEON, {"opponent": "chaser", "max_turns": 31}),
    "memory": (DUNGEON, {"observation": "memory", "shaped": True, "map": ("small", "medium"), "win": 0}),
    "bot": (DUNGEON, {"seat": "bot", "opponent": "chaser", "max_turns": 40}),
    "alone": (DUNGEON, {"opponent": "none", "max_episode_steps": 6}),
    "cavern": (FOUNTAIN, {"map": "medium"}),
    "cavern memory": (FOUNTAIN, {"map": ("small", "large"), "observation": "memory", "shaped": True}),
}


@cache
def pair(case, mode):
    name, options = CASES[case]
    singles = gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **options)
    return gymnasium.make_vec(name, 3, autoreset_mode=mode, **options), singles


def assert_same(ours, theirs):
    *arrays, info = ours
    *wanted, wanted_info = theirs
    for array, other in zip(arrays, wanted, strict=True):
        assert (array.dtype, array.tolist()) == (other.dtype, other.tolist())
    assert np.array_equal(info["action_mask"], wanted_info["action_mask"])
    for index in np.flatnonzero(wanted_info.get("_outcome", [])):
        assert info["outcome"][index] == wanted_info["outcome"][index]
    for index in np.flatnonzero(wanted_info.get("_final_obs", [])):
        assert np.array_equal(info["final_obs"][index], wanted_info["final_obs"][index])


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("case", CASES)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**15 - 9))
def test_vector_and_single_agree_step_for_step(case, mode, seed):
    ours, singles = pair(case, mode)
    assert (ours.observation_space, ours.action_space) == (singles.observation_space, singles.action_space)
    assert_same(ours.reset(seed=seed), singles.reset(seed=seed))
    for actions in np.random.default_rng(seed).integers(len(ours.commands), size=(150, 3)):
        assert_same(ours.step(actions), singles.step(actions))


def test_the_seeds_agree_past_the_end_of_their_queue():
    ours, singles = pair("cavern", AutoresetMode.SAME_STEP)
    assert_same(ours.reset(seed=[5, 9, 2]), singles.reset(seed=[5, 9, 2]))
    for _ in range(QUEUED_SEEDS + 10):
        for action in (2, 10):  # east, and quit
            assert_same(ours.step([action] * 3), singles.step([action] * 3))


@settings(max_examples=10)
@given(seed=st.integers(0, 10**14), actions=st.lists(st.integers(0, 7), max_size=60))
def test_an_episode_is_the_game_that_play_gives(seed, actions):
    envs, game = pair("chaser", AutoresetMode.NEXT_STEP)[0], simulator.start("dungeon", seed=seed + 2, bot="chaser")
    envs.reset(seed=seed)
    for action in actions[:15]:
        if not game.outcome:
            envs.step([8, 0, action])
            game.send(envs.commands[action])
    envs.save_replay("episode.jsonl", 2, force=True)
    assert simulator.load("episode.jsonl").events == game.events
    simulator.assert_replay_holds("episode.jsonl", players=True)


def test_the_last_episode_can_still_be_saved():
    envs = pair("chaser", AutoresetMode.SAME_STEP)[0]
    envs.reset(seed=1)
    for action in (4, 8, 5):
        envs.step([action] * 3)
    envs.save_replay("last.jsonl", 1, last=True)
    envs.save_replay("now.jsonl", 1)
    last, now = simulator.load("last.jsonl"), simulator.load("now.jsonl")
    assert (last.seed, last.outcome, [event["command"] for event in last.events[::2]]) == (2, "quit", ["LOOK", "QUIT"])
    assert (now.outcome, now.events[0]["command"]) == (None, "HELLO")


def test_without_autoreset_only_the_chosen_games_start_again():
    ours, singles = pair("chaser", AutoresetMode.DISABLED)
    assert_same(ours.reset(seed=4), singles.reset(seed=4))
    assert_same(ours.step([8, 4, 8]), singles.step([8, 4, 8]))
    with pytest.raises(simulator.InputError, match="call reset"):
        ours.step([0, 0, 0])
    chosen = np.array([True, False, True])
    assert np.array_equal(*(envs.reset(options={"reset_mask": chosen})[0] for envs in (ours, singles)))
    assert_same(ours.step([4, 4, 4]), singles.step([4, 4, 4]))


@pytest.mark.parametrize("options", [{}, {"shaped": True}, {"observation": "memory"}])
def test_leaving_out_the_mask_changes_nothing_else(options):
    both = [gymnasium.make_vec(DUNGEON, 3, opponent="chaser", action_mask=flag, **options) for flag in (False, True)]
    assert [list(envs.reset(seed=3)[1]) for envs in both] == [[], ["action_mask", "_action_mask"]]
    for actions in np.random.default_rng(0).integers(9, size=(60, 3)):
        (*bare, info), (*whole, _) = (envs.step(actions) for envs in both)
        assert "action_mask" not in info
        assert all(map(np.array_equal, bare, whole, strict=True))


def test_games_that_share_a_log_keep_apart():
    """There are more turns than one block of it holds."""
    options = {"opponent": "chaser", "observation": "memory", "map": "large", "max_turns": 150}
    envs, chosen = gymnasium.make_vec(DUNGEON, 70, **options), [0, 63, 64, 69]
    singles = gymnasium.make_vec(DUNGEON, len(chosen), "sync", **options)
    envs.reset(seed=0), singles.reset(seed=chosen)
    for actions in np.random.default_rng(0).integers(5, size=(140, 70)):
        assert np.array_equal(envs.step(actions)[0][chosen], singles.step(actions[chosen])[0])
    for index, single in zip(chosen, singles.envs, strict=True):
        envs.save_replay("ours.jsonl", index, force=True)
        single.unwrapped.save_replay("single.jsonl", force=True)
        assert simulator.load("ours.jsonl").events == simulator.load("single.jsonl").events


def test_it_works_under_gymnasiums_wrappers():
    envs = wrappers.RecordEpisodeStatistics(gymnasium.make_vec(DUNGEON, 4, opponent="chaser"))
    envs = wrappers.DictInfoToList(wrappers.NormalizeReward(wrappers.NormalizeObservation(envs)))
    envs.reset(seed=0)
    envs.step(np.array([4, 4, 4, 4]))
    *_, infos = envs.step(np.array([8, 4, 4, 4]))
    assert (infos[0]["outcome"], infos[0]["episode"]["l"], infos[0]["episode"]["r"]) == ("quit", 2, -1)
    assert list(infos[1]) == ["action_mask"]


@pytest.mark.parametrize("actions", [[0, 0], [0, 0, 9], [0, -1, 0], [0.5, 0, 0], "nnn", None, [[0], 0, 0], int])
def test_bad_actions_are_refused_before_any_game_moves(actions):
    envs = pair("chaser", AutoresetMode.NEXT_STEP)[0]
    envs.reset(seed=0)
    with pytest.raises(simulator.InputError, match="3 whole numbers from 0 to 8"):
        envs.step(actions)
    envs.save_replay("episode.jsonl")
    assert simulator.load("episode.jsonl").turn == 0


@pytest.mark.parametrize(
    "options", [{"observation": "memry"}, {"shape": True}, {"map": []}, {"seat": 1}, {"opponent": 5}]
)
def test_bad_options_are_refused(options):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(simulator.InputError):
            make(DUNGEON, **options)


class Westward(PolicyPlayer):
    observation = "memory"

    def choose(self, observations, masks):
        return np.where(masks[:, 3], 3, 0)  # west until that is known to fail, then north


def test_a_policy_plays_alike_as_an_opponent_and_in_a_match():
    envs = gymnasium.make_vec(DUNGEON, 2, map=write("hall.txt", HALL), opponent=Westward())
    envs.reset(seed=0)
    rewards = [envs.step([6, 8])[1][0] for _ in range(8)]
    envs.save_replay("episode.jsonl")
    commands = [event["command"] for event in simulator.load("episode.jsonl").events[1::2]]
    assert (commands, rewards) == (["MOVE W"] * 7 + ["MOVE N"], [0] * 7 + [-1])
    write("west.py", f"import sys\nsys.path.append({str(ROOT)!r})\nfrom tests.envs.test_vector import Westward\n")
    with simulator.start("dungeon", "hall.txt", bot="python:west.py:Westward") as game:
        for _ in range(8):
            game.send("GOLD")
    assert game.events == simulator.load("episode.jsonl").events


class Restless(PolicyPlayer):
    def choose(self, observations, masks):
        return self.random.integers(4, size=len(masks))


def test_a_policy_draws_its_chance_from_the_seed():
    env = gymnasium.make(DUNGEON, opponent=Restless())
    env.reset(seed=5)
    write("restless.py", f"import sys\nsys.path.append({str(ROOT)!r})\nfrom tests.envs.test_vector import Restless\n")
    with simulator.start("dungeon", seed=5, bot="python:restless.py:Restless") as game:
        for _ in range(8):
            env.step(6)
            game.send("GOLD")
    env.unwrapped.save_replay("episode.jsonl")
    assert game.events == simulator.load("episode.jsonl").events


def test_a_policy_for_another_game_is_refused():
    class Caver(Restless):
        game = "fountain"

    with pytest.raises(simulator.InputError, match="Caver is a policy for fountain"):
        gymnasium.make(DUNGEON, opponent=Caver())


def test_whole_numbers_may_come_as_floats():
    envs = gymnasium.make_vec(DUNGEON, 2, opponent="chaser")
    envs.reset(seed=0)
    assert envs.step(np.array([5.0, 6.0]))[0][:, 0].tolist() == [4, 5]


def test_an_opponent_that_never_answers_stops_the_training():
    write("bot.py", "class Bot:\n    def __init__(s, b): pass\n    def act(s, r): return typo\n")
    envs = gymnasium.make_vec(DUNGEON, 2, opponent="python:bot.py:Bot", autoreset_mode="SameStep")
    envs.reset(seed=0)
    with pytest.warns(UserWarning, match="forfeited, which the agent gets as a win: it raised NameError") as caught:
        for _ in range(7):
            envs.step([6, 6])
    assert len(caught) == 1
    with pytest.raises(simulator.InputError, match="has not answered once in 16 episodes"):
        envs.step([6, 6])
    envs.close()


def test_an_outside_opponent_can_babble_and_forfeit():
    write(
        "bot.py",
        "class Bot:\n    def __init__(s, b): s.words = ['hm', 'LOOK']\n    def act(s, r): return s.words.pop(0)\n",
    )
    envs = gymnasium.make_vec(DUNGEON, 2, opponent="python:bot.py:Bot")
    envs.reset(seed=0)
    with pytest.warns(UserWarning, match="it raised IndexError"):
        results = [envs.step([6, 6]) for _ in range(5)]
    assert [each[1][0] for each in results] == [0, 0, 1, 0, 0]
    assert results[2][-1]["outcome"].tolist() == ["forfeit"] * 2
    envs.save_replay("episode.jsonl", last=True)
    envs.close()
    assert "forfeit (the bot raised IndexError) after 5 turns" in cli("verify", "episode.jsonl").stdout
    assert simulator.load("episode.jsonl").events[1]["command"] == "hm"


def test_a_human_that_ends_the_game_at_once_still_gives_the_bot_its_reward():
    envs = gymnasium.make_vec(DUNGEON, 1, seat="bot", opponent=f"loop:{write('quit.txt', 'QUIT')}")
    envs.reset(seed=0)
    assert [envs.step([0])[1][0] for _ in range(3)] == [1, 0, 1]
