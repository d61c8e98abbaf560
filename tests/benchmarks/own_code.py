"""The speed targets for what users bring themselves: bots, agents, changed rules and tournaments."""

import shutil
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks import inputs, peers
from tests.benchmarks.measuring import batch_rate, calls_a_second, median, once, one_core, simulator
from tests.benchmarks.targets import Line, against, ceiling, short
from tests.support import ROOT

COPY = "python:mine.py:Collector"
FIELD = ["collector", "hunter", "looter", "chaser", *(f"python:wanderer.py:Wanderer(stride={n})" for n in range(1, 57))]


def ratio(work, ours, name, theirs, target):
    return Line(work, f"{short(ours)}/s; {name} {short(theirs)}", ours / theirs, target)


def copy_collector():
    return Path(shutil.copy(ROOT / "simulator/games/dungeon/bots/collector.py", "mine.py"))


def row_13():
    copy_collector()
    ours, built_in = (batch_rate(f"dungeon --human {human}", 300_000) for human in (COPY, "collector"))
    return [ratio("a typed copy of `collector` in a file", ours, "the built-in one", built_in, 0.8)]


def row_14():
    file, run = copy_collector(), "run dungeon --matches 100000 --human"
    text, edit = file.read_text(), f"self.escapes = min(0, {time.time_ns() % 10**9})"  # new to the cache
    assert "self.escapes = 0\n" in text
    file.write_text(text.replace("self.escapes = 0\n", f"{edit}\n"))
    return [
        ceiling("from an edit to 100,000 matches", simulator(f"{run} {COPY}", repeats=1).seconds, 8, "s"),
        ceiling("the same with a new parameter", simulator(f"{run} {COPY}(evades=False)", repeats=1).seconds, 8, "s"),
    ]


def row_15():
    examples, lines = ROOT / "docs" / "examples", []
    for name, bot in (("seeker.py", "python:seeker.py:Seeker"), ("Seeker.java", "exec:java Seeker.java")):
        shutil.copy(examples / name, name)
        ours = batch_rate("dungeon", 30_000, extra=("--bot", bot), repeats=1)
        theirs = batch_rate("dungeon", 8_000, extra=("--bot", bot), repeats=1, program=peers.first_release())
        lines.append(ratio(f"`{name}` against `collector`", ours, "release 0.1.0", theirs, 2.5))
    return lines


def vector_rate(name="Dungeon", **options):
    """The four moves, drawn beforehand, as for PufferLib's snakes."""
    import gymnasium
    import numpy as np

    envs = gymnasium.make_vec(f"simulator.envs:simulator/{name}-v0", 1024, **options)
    envs.reset(seed=1)
    moves = cycle(np.random.default_rng(1).integers(4, size=(997, envs.num_envs)))

    def work():
        for move in islice(moves, 50):
            envs.step(move)
        return 50 * envs.num_envs

    with one_core():
        return calls_a_second(work)


def row_16():
    works = {
        "1,024 environments against `chaser`": lambda: vector_rate(opponent="chaser"),
        "the same without masks and copies": lambda: vector_rate(opponent="chaser", action_mask=False, copy=False),
    }
    return against("snakes", "PufferLib snakes", 2, works)


def row_17():
    works = {
        "1,024 environments against `hunter`": lambda: vector_rate(opponent="hunter"),
        "against `chaser`, with the memory": lambda: vector_rate(opponent="chaser", observation="memory"),
    }
    return against("snakes", "PufferLib snakes", 0.25, works)


def row_18():
    program = (
        "import gymnasium, simulator.envs; envs = gymnasium.make_vec('simulator/Dungeon-v0', 4096)\n"
        "envs.reset(seed=1)\n"
        "for _ in range(1000): envs.step(envs.action_space.sample() % 8)"
    )
    once(sys.executable, "-c", program.replace("4096", "1"))  # compiling takes more, once
    return [ceiling("memory of 4,096 games against `hunter`", once(sys.executable, "-c", program).megabytes, 400, "MB")]


def row_19():
    seconds = {game: simulator(f"cover {game} golden-{game}", repeats=1).seconds for game in ("dungeon", "fountain")}
    return [ceiling(f"`cover {game}` from an empty folder", each, 20, "s") for game, each in seconds.items()]


def row_20():
    run = inputs.saved_run(1_500_000)[0]
    listing = simulator(["list", run, "--where", "human_gold >= 2", "--where", "last_mover = human"])
    arrays = median(sys.executable, "-c", f"import simulator; simulator.matches({run!r})")
    return [
        ceiling("`list --where` on 1,500,000 matches", listing.seconds, 2, "s"),
        ceiling("`simulator.matches` on them", arrays.seconds, 2, "s"),
    ]


def row_21():
    """`run` plays half of the entrants against each other, in as many matches."""
    limits = ("--max-turns", 200, "--seed", 1, "--json", "--workers", 1)
    sample = [word for seat in ("--human", "--bot") for each in (*FIELD[:2], *FIELD[4::2]) for word in (seat, each)]
    simulator(["run", "dungeon", *sample, *limits, "--matches", 1, "--compile"], repeats=1)
    plain = simulator(["run", "dungeon", *sample, *limits, "--matches", 4000], repeats=1)
    tournament = simulator(["tournament", "dungeon", *FIELD, *limits, "--matches", 1000], repeats=1)
    ours, theirs = 60 * 59 * 1000 / tournament.seconds, 30 * 30 * 4000 / plain.seconds
    return [
        ratio("matches in a tournament of 60", ours, "`run`", theirs, 0.7),
        ceiling("its memory", tournament.megabytes, 400, "MB"),
    ]


def row_22():
    rate = batch_rate("dungeon --human dodger", 30_000)
    return [Line("`dodger` against `hunter`", "", rate / 1e6, 1, "M/s")]
