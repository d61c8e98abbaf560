import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import simulator
from simulator.envs import DungeonAEC
from tests.support import WALLED_OFF, cli, write


def play(env, *commands):
    return [env.step(env.unwrapped.commands.index(command)) for command in commands][-1]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Dungeon", {}),
        ("Dungeon", {"seat": "bot"}),
        ("Dungeon", {"opponent": "none", "map": "large"}),
        ("Fountain", {"map": "large"}),
    ],
)
def test_check_env(name, options):
    check_env(gymnasium.make(f"simulator/{name}-v0", **options).unwrapped)


@pytest.mark.filterwarnings("ignore::UserWarning")  # advice on agents' names, and on an opening that is all zeros
def test_pettingzoos_own_tests():
    api_test(DungeonAEC(), num_cycles=200)
    seed_test(DungeonAEC)
    for _ in range(8):
        render_test(DungeonAEC)


def test_termination_truncation_and_rewards():
    write("map.txt", WALLED_OFF)
    env = gymnasium.make("simulator/Dungeon-v0", map="map.txt", max_turns=7)
    for commands, result in [
        (["MOVE E", "PICKUP", "MOVE E", "QUIT"], (1, True, False, "won")),
        (["QUIT"], (-1, True, False, "quit")),
        (["GOLD"] * 4, (0, False, True, "timeout")),
    ]:
        env.reset()
        _, reward, terminated, truncated, info = play(env, *commands)
        assert (reward, terminated, truncated, info["outcome"]) == result


def test_observations_hold_what_the_reply_holds_and_nothing_hidden():
    observations = []
    for text in ("win 1\nPGE.#B", "win 2\nPGE.G.........B"):
        env = gymnasium.make("simulator/Dungeon-v0", map=write("map.txt", text))
        observations.append([env.reset()[0], play(env, "LOOK")[0]])
    assert np.array_equal(*observations)
    assert observations[0][1].tolist() == [3, 0, *[2] * 10, 2, 2, 5, 3, 4, *[2] * 10]
    cavern = gymnasium.make("simulator/Fountain-v0", map=write("cave.txt", "EF.\n..A"))
    assert cavern.reset()[0].tolist() == [0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 5, 2, 3, 0, 0, 1]
    assert play(cavern, "move east")[0].tolist() == [0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 5, 0, 0, 0, 0, 0]


def test_an_episode_is_the_game_with_that_seed_and_saves_as_a_replay():
    env, game = gymnasium.make("simulator/Dungeon-v0", map="large"), simulator.start("dungeon", "large", seed=5)
    for seed in (4, 5):  # the opponent is used again
        env.reset(seed=seed)
        play(env, "LOOK", "MOVE E", "GOLD", "QUIT")
    for command in ("LOOK", "MOVE E", "GOLD", "QUIT"):
        game.send(command)
    env.unwrapped.save_replay("episode.jsonl")
    assert simulator.load("episode.jsonl").events == game.events
    cli("verify", "episode.jsonl", "--players")


def test_a_bot_that_gives_up_leaves_the_human_to_play_on():
    env = DungeonAEC(map=write("map.txt", WALLED_OFF))
    env.reset(seed=1)
    plans = {"human": iter(["MOVE E", "PICKUP", "MOVE E", "QUIT"]), "bot": iter(["QUIT"])}
    ends = []
    for agent in env.agent_iter():
        _, reward, terminated, _, _ = env.last()
        ends += [(agent, reward)] * terminated
        env.step(None if terminated else env.commands.index(next(plans[agent])))
    assert ends == [("bot", -1), ("human", 1)]
    env.save_replay("episode.jsonl")
    assert simulator.load("episode.jsonl").outcome == "won"


def test_an_agent_that_gives_up_the_bots_seat_has_lost():
    env = gymnasium.make("simulator/Dungeon-v0", seat="bot", opponent="random")
    env.reset(seed=1)
    assert play(env, "QUIT")[1:4] == (-1, True, False)


def test_a_pickled_environment_goes_on_alike():
    env = gymnasium.make("simulator/Dungeon-v0", map="large", max_turns=np.int64(500))
    env.reset(seed=5)
    play(env, "LOOK", "MOVE E")
    twin = pickle.loads(pickle.dumps(env))
    for each, name in ((env, "a.jsonl"), (twin, "b.jsonl")):
        play(each, *["GOLD"] * 10)
        each.unwrapped.save_replay(name)
    assert simulator.load("a.jsonl").events == simulator.load("b.jsonl").events
    assert pickle.loads(pickle.dumps(DungeonAEC())).commands == env.unwrapped.commands


@pytest.mark.parametrize("action", [9, -1, 1.7, "n", None])
def test_a_bad_action_is_refused(action):
    env = gymnasium.make("simulator/Dungeon-v0").unwrapped
    env.reset()
    with pytest.raises(simulator.InputError, match="from 0 to 8"):
        env.step(action)
