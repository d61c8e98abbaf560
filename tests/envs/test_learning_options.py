"""The memory, the mask and shaped rewards, which all come from a seat's own replies."""

import gc
import itertools
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import simulator
from simulator.compiler.memory import NativeStruct
from simulator.envs import DungeonAEC
from simulator.games.dungeon import rules
from tests.support import WALLED_OFF, cli, write

OPEN, WALL, GOLD, EXIT = range(4)


def made(game, text, name="map.txt", **options):
    return gymnasium.make(f"simulator/{game}-v0", map=write(name, text), observation="memory", shaped=True, **options)


def sent(env, command):
    observation, reward, _, _, info = env.step(env.unwrapped.commands.index(command))
    allowed = {each for each, flag in zip(env.unwrapped.commands, info["action_mask"], strict=True) if flag}
    return observation[:324].reshape(9, 9, 4), reward, allowed


def test_the_window_the_mask_and_the_rewards_follow_what_was_seen():
    env = made("Dungeon", WALLED_OFF)
    assert not env.reset()[0][:405].any()
    tiles, reward, allowed = sent(env, "LOOK")
    assert (reward, allowed) == (24 * 0.005, {"MOVE S", "MOVE E", "LOOK", "HELLO", "PICKUP"})
    assert (np.argwhere(tiles[..., GOLD]).tolist(), np.argwhere(tiles[..., EXIT]).tolist()) == ([[4, 5]], [[4, 6]])
    assert (tiles[..., WALL].sum(), tiles[..., OPEN].sum(), sent(env, "LOOK")[1]) == (19, 5, 0)
    assert np.argwhere(sent(env, "MOVE E")[0][..., GOLD]).tolist() == [[4, 4]]
    tiles, reward, allowed = sent(env, "PICKUP")
    assert (tiles[..., GOLD].any(), reward, "PICKUP" in allowed) == (False, 0.2, False)
    assert "QUIT" not in sent(env, "MOVE E")[2]  # nothing has said how much gold it takes
    assert sent(env, "HELLO")[2] == {"MOVE S", "MOVE E", "MOVE W", "LOOK", "QUIT"}
    assert sent(env, "QUIT")[1] == 1


@pytest.mark.parametrize(("height", "width"), [(3, 4), (500, 2), (2, 500)])
@pytest.mark.parametrize("turn", [1, -1])
def test_the_memory_reaches_from_one_corner_to_the_other(height, width, turn):
    """These maps have no outer wall, so no place lies farther from the start."""
    rows = ["P" + "." * (width - 1), *["." * width] * (height - 2), "." * (width - 1) + "E"]
    write("open.txt", "name Open\nwin 0\n" + "".join(f"{row[::turn]}\n" for row in rows[::turn]))
    envs = gymnasium.make_vec("simulator/Dungeon-v0", 1, map="open.txt", opponent="none", observation="memory")
    envs.reset(seed=0)
    down, across = (1, 2) if turn == 1 else (0, 3)
    for action in [down] * (height - 1) + [across] * (width - 1) + [4]:
        observations = envs.step([action])[0]
    walls = observations[0, :324].reshape(9, 9, 4)[::turn, ::turn, 1]
    seen, inside = range(-2, 3), list(itertools.product(range(1 - height, 1), range(1 - width, 1)))
    wanted = [[4 + row, 4 + column] for row in seen for column in seen if (row, column) not in inside]
    assert np.argwhere(walls).tolist() == wanted


def test_in_the_cavern_too():
    env = made("Fountain", "EF.\n..A")
    env.reset()
    tiles, reward, allowed = sent(env, "move east")
    assert (reward, np.argwhere(tiles[..., 1]).tolist(), tiles[4, 4].tolist()) == (
        0.005,
        [[4, 3], [4, 4]],
        [0, 1, 0, 1],
    )
    ways = ("south", "east", "west")
    assert allowed == {"enable fountain", *(f"{verb} {way}" for verb in ("move", "shoot") for way in ways)}
    commands = ("enable fountain", "disable fountain", "enable fountain", "move west")
    assert [sent(env, command)[1] for command in commands] == [0.2, 0, 0, 1]


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        ("Dungeon", "win 1\n#P.G.E#..#B", "win 2\n#P.G.EG.....G\n####.########\n############B"),
        ("Fountain", "E...F\n.....\n....P\n.A...", "E....\n.....\nF...A\n...P."),
    ],
)
@given(actions=st.lists(st.integers(0, 7), max_size=30))
def test_games_that_have_said_the_same_look_the_same(game, one, other, actions):
    envs = made(game, one, "one.txt"), made(game, other, "other.txt")
    results = [env.reset(seed=seed) for seed, env in enumerate(envs)]
    for action in [*actions, None]:
        (*first, info), (*second, other_info) = results
        if info["lines"] != other_info["lines"] or "outcome" in info | other_info:
            return
        assert all(
            map(np.array_equal, [*first, info["action_mask"]], [*second, other_info["action_mask"]], strict=True)
        )
        results = [env.step(action or 0) for env in envs]


def test_an_episode_remembers_nothing_of_the_one_before():
    used, new = (
        gymnasium.make("simulator/Dungeon-v0", map="large", opponent="none", observation="memory") for _ in "ab"
    )
    used.reset(seed=1)
    for action in np.random.default_rng(0).choice([0, 1, 2, 3, 4], 3000):
        used.step(action)
    used.reset(seed=2), new.reset(seed=2)
    for action in np.random.default_rng(1).choice([0, 1, 2, 3], 1000):
        assert np.array_equal(used.step(action)[0], new.step(action)[0])


def test_each_episode_draws_one_of_the_maps():
    env, names = gymnasium.make("simulator/Dungeon-v0", map=["small", "large"]), set()
    for seed in range(8):
        env.reset(seed=seed)
        env.unwrapped.save_replay("episode.jsonl", force=True)
        names.add(simulator.load("episode.jsonl").setup.board.name)
    assert names == {"The Pillared Hall", "The Sunken Keep"}


def test_pictures_have_one_size_and_show_the_move():
    env = gymnasium.make("simulator/Dungeon-v0", map=[write("map.txt", WALLED_OFF), "small"], render_mode="rgb_array")
    for seed in range(4):
        env.reset(seed=seed)
        before = env.render()
        assert (before.shape, before.dtype) == ((9 * 24, 19 * 24, 3), np.uint8)
    env.step(0), env.step(1)
    assert not np.array_equal(before, env.render())


def test_pettingzoo_shows_the_latest_reply_and_the_whole_state():
    env = DungeonAEC(map=write("map.txt", "win 1\nPGE\n#.B"), render_mode="ansi")
    env.reset()
    assert (env.render(), env.state().tolist()) == ("", [5, 3, 4, 2, 1, 6, 0, 0, 0])
    for command in ("MOVE E", "GOLD", "PICKUP", "HELLO", "MOVE S"):
        env.step(env.commands.index(command))
    assert (env.render(), env.state().tolist()) == ("Success", [1, 1, 4, 2, 5, 6, 1, 0, 1])
    for action in (3, None, None):
        env.step(action)
    assert (env.agents, env.render()) == ([], "Success")


def test_reset_refuses_options_that_it_does_not_have():
    for env in (DungeonAEC(), gymnasium.make("simulator/Fountain-v0"), gymnasium.make_vec("simulator/Dungeon-v0")):
        with pytest.raises(simulator.InputError, match="no option 'map'"):
            env.reset(options={"map": "large"})


@pytest.mark.parametrize(("seat", "kind"), [("human", "reply"), ("bot", "memory")])
@pytest.mark.parametrize("compiled", [False, True])
def test_exported_arrays_are_what_an_agent_would_have_met(seat, kind, compiled, monkeypatch):
    monkeypatch.setattr("simulator.export.transitions.BLOCK_ROWS", 50)
    monkeypatch.setattr("simulator.export.training_data._compile_if_it_pays", lambda *arguments: compiled)
    cli("run", "dungeon", "--bot", "looter", "--matches", 12, "--max-turns", 70, "--save", "run.db")
    cli("export", "run.db", "-o", "run.npz", "--as", seat, "--observation", kind)
    data, opponent = dict(np.load("run.npz")), "looter" if seat == "human" else "collector"
    env = gymnasium.make("simulator/Dungeon-v0", seat=seat, opponent=opponent, observation=kind, max_turns=70)
    seeds, number = simulator.matches("run.db")["seed"], 0
    for row, action in enumerate(data["actions"]):
        if data["matches"][row] != number:
            number = data["matches"][row]
            observation, info = env.reset(seed=int(seeds[number - 1]))
        assert np.array_equal(data["observations"][row], observation)
        assert np.array_equal(data["action_masks"][row], info["action_mask"])
        observation, *results, info = env.step(action)
        assert [data[name][row] for name in ("rewards", "terminated", "truncated")] == results
    assert (number, data["truncated"].any(), set(data["rewards"])) == (12, True, {-1, 0, 1})


def test_a_run_that_the_rules_contradict_gives_no_arrays_even_if_its_lengths_hold(monkeypatch):
    cli("run", "dungeon", "--matches", 3, "--interpret", "--save", "run.db")
    sound = rules.pick_up

    def doubled(board, state):
        after, reply = sound(board, state)
        return evolve(after, rival=evolve(after.rival, gold=after.rival.gold + 1)), reply

    monkeypatch.setattr(rules, "pick_up", doubled)
    assert "contradict this run" in cli("export", "run.db", "-o", "run.npz", status=2).stderr
    assert not Path("run.npz").exists()


def test_an_export_lets_go_of_each_chunk_at_once(monkeypatch):
    monkeypatch.setattr("simulator.export.training_data._compile_if_it_pays", lambda *arguments: True)
    cli("run", "dungeon", "--matches", 3, "--save", "run.db")
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is NativeStruct for each in gc.get_objects())
        cli("export", "run.db", "-o", "run.npz")
        assert sum(type(each) is NativeStruct for each in gc.get_objects()) == before
    finally:
        gc.enable()


def test_an_export_that_might_load_a_kernel_needs_no_numba(monkeypatch):
    cli("run", "dungeon", "--matches", 3, "--save", "run.db")
    cli("export", "run.db", "-o", "with.npz")
    monkeypatch.setattr("simulator.export.training_data.WORTH_LOADING", 0)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert "NUMBA_DISABLE_JIT is set" in cli("export", "run.db", "-o", "without.npz").stderr
    assert np.array_equal(np.load("with.npz")["observations"], np.load("without.npz")["observations"])


def test_an_export_shows_invalid_commands_and_forfeits():
    bot = "class Bot:\n    def __init__(s, b): s.words = ['hm', 'LOOK']\n    def act(s, r): return s.words.pop(0)\n"
    write("bot.py", bot)
    players = ("--human", f"loop:{write('look.txt', 'LOOK')}", "--bot", "python:bot.py:Bot")
    cli("run", "dungeon", *players, "--matches", 1, "--save", "run.db", status=1)
    for seat, actions, rewards in (("bot", [-1, 4], [0, -1]), ("human", [4, 4, 4], [0, 0, 1])):
        cli("export", "run.db", "-o", f"{seat}.npz", "--as", seat)
        data = dict(np.load(f"{seat}.npz"))
        assert (data["actions"].tolist(), data["rewards"].tolist()) == (actions, rewards)
        assert (data["terminated"].tolist(), data["truncated"].any()) == ([each != 0 for each in rewards], False)
