"""Every argument of the API, given every kind of wrong thing."""

from pathlib import Path

import numpy as np

import simulator

ODD = [
    [1, 2],
    [[]],
    {"a": 1},
    np.zeros(3),
    np.array(3.5),
    object(),
    b"\xff",
    2.5,
    10**5000,
    "a\0b",
    "\ud800",
    int,
    print,
]
RUN = {"matches": 1, "max_turns": 2, "workers": 1, "compile": False}


def calls(game):
    """Each takes the odd value."""
    for key in ("map", "seed", "human", "bot", "win", "max_turns", "turn_timeout"):
        yield f"start {key}", lambda value, key=key: simulator.start("dungeon", **{key: value})
    for key in (*RUN, "maps", "humans", "bots", "seed", "win", "turn_timeout", "save", "force"):
        yield f"run {key}", lambda value, key=key: simulator.run("dungeon", **RUN | {key: value})
    for function in (simulator.start, simulator.run, simulator.load, simulator.matches):
        yield function.__name__, function
    for method in (game.send, game.state_at, game.describe, game.branch, game.save):
        yield method.__name__, method
    yield "branch bot", lambda value: game.branch(bot=value)
    yield "save force", lambda value: game.save("g.jsonl", force=value)
    yield "after state", lambda value: game.after(value, "look")
    yield "after command", lambda value: game.after(game.state, value) if not isinstance(value, str) else game.send(1)
    yield "load match", lambda value: simulator.load("r.db", value)
    yield "load bot", lambda value: simulator.load("g.jsonl", bot=value).send("look")
    yield "fold game", lambda value: simulator.fold(value, game.setup, [])
    yield "fold setup", lambda value: simulator.fold("dungeon", value, [])
    yield "fold events", lambda value: simulator.fold("dungeon", game.setup, value)
    yield "assert players", lambda value: simulator.assert_replay_holds("g.jsonl", value)


def test_a_wrong_argument_raises_an_input_error():
    game = simulator.start("dungeon", seed=1)
    game.save("g.jsonl")
    simulator.run("dungeon", save="r.db", **RUN)
    is_fine = {("send", "a\0b"), ("start turn_timeout", 2.5), ("run turn_timeout", 2.5)}
    failures = []
    for name, call in calls(game):
        for index, value in enumerate(ODD):
            try:
                call(value)
                if not (isinstance(value, str | float) and (name, value) in is_fine):
                    failures.append((name, index, "accepted"))
            except simulator.InputError as error:
                assert str(error)
            except Exception as error:
                failures.append((name, index, repr(error)))
    assert failures == []


def test_numpy_values_are_taken():
    game = simulator.start(np.str_("dungeon"), seed=np.int8(1), turn_timeout=np.float32(2))
    game.save(Path("g.jsonl"), force=np.True_)
    assert simulator.fold("dungeon", game.setup, np.array(["look"])) == game.after(game.state, "look")[0]
    rows = simulator.run("dungeon", maps=np.array(["small", "large"]), bots=np.array(["chaser"]), **RUN)
    assert [(row["map"], row["bot"]) for row in rows] == [("small", "chaser"), ("large", "chaser")]
