"""The speed targets for what is built in. Each function measures one numbered row, beside its peer."""

import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks import inputs, peers
from tests.benchmarks.measuring import SIMULATOR, batch, batch_rate, calls_a_second, once, one_core, simulator


@dataclass
class Line:
    work: str
    measured: str
    value: float
    target: float
    unit: str = "×"
    is_ceiling: bool = False

    @property
    def holds(self):
        return self.value <= self.target if self.is_ceiling else self.value >= self.target


def short(number):
    return f"{number / 1e6:.3g} M" if number >= 1e6 else f"{number / 1e3:.3g} k"


def against(peer, name, target, works):
    """The peer is measured before and after, and counts at the better of its two rates."""
    before = peers.rate(peer)
    rates = {work: measure() for work, measure in works.items()}
    theirs = max(before, peers.rate(peer))
    return [
        Line(work, f"{short(ours)}/s; {name} {short(theirs)}", ours / theirs, target) for work, ours in rates.items()
    ]


def ceiling(work, value, target, unit):
    return Line(work, "", value, target, unit, is_ceiling=True)


def row_1():
    work = {"`run`, a loop against `chaser`": lambda: batch_rate("dungeon --human loop:walk.txt --bot chaser", 10**6)}
    return against("snakes", "PufferLib snakes", 3, work)


def row_2():
    works = {
        "`run`, `random` against `random`": lambda: batch_rate("dungeon --human random --bot random", 500_000),
        "`run`, `random` in `classic`": lambda: batch_rate("fountain --human random", 3_000_000),
        "`run`, `random` in `large`": lambda: batch_rate("fountain --human random --map large", 5_000_000),
    }
    return against("squared", "PufferLib squared", 1, works)


def row_3():
    works = {
        "`run`, `collector` against `hunter`": lambda: batch_rate("dungeon", 300_000),
        "`run`, `explorer` in `large`": lambda: batch_rate("fountain --map large", 400_000),
    }
    return against("spiel_bots", "OpenSpiel bots", 2, works)


def row_4():
    (small, few), (large, many) = inputs.saved_run(20_000), inputs.saved_run(1_500_000)

    def verify_rate():
        return (many - few) / (simulator(f"verify {large}").seconds - simulator(f"verify {small}").seconds)

    ours, theirs = Path(large).stat().st_size / many, peers.rate("spiel_bytes")
    size = Line(
        "size of a saved run", f"{ours:.2f} bytes a turn; OpenSpiel {theirs:.1f}", ours / theirs, 0.5, "×", True
    )
    return [*against("spiel_reload", "OpenSpiel reload", 2, {"`verify` of a saved run": verify_rate}), size]


def row_5():
    def verify_rate():
        small, large = (simulator(f"verify {inputs.replay(turns)}").seconds for turns in (10, 200_000))
        return 200_000 / (large - small)

    return against("events_replay", "eventsourcing replay", 2, {"`verify` of a replay": verify_rate})


def row_6():
    def play_rate():
        small, large = (simulator(inputs.piped_play("g.jsonl"), input=inputs.commands(count)) for count in (5, 75_000))
        return 150_000 / (large.seconds - small.seconds)

    return against("events_append", "eventsourcing append", 6, {"piped `play`, recording": play_rate})


def gymnasium_rate(name="Dungeon", **options):
    import gymnasium

    env = gymnasium.make(f"simulator.envs:simulator/{name}-v0", **options)
    env.reset(seed=1)
    actions = [number for number, command in enumerate(env.unwrapped.commands) if command.lower() != "quit"]

    def work():
        for action in random.choices(actions, k=500):
            if any(env.step(action)[2:4]):
                env.reset()
        return 500

    return calls_a_second(work)


def row_7():
    works = {
        "a `python:` player": lambda: batch_rate("dungeon --human python:walker.py:Walker --bot chaser", 600),
        "Gymnasium `step`, two turns each": lambda: 2 * gymnasium_rate(opponent="chaser"),
    }
    return [*against("minigrid", "MiniGrid", 2, works), exec_cost()]


def exec_cost():
    """The same program on a bare pipe, and as a player that has every turn."""
    with one_core(), subprocess.Popen([sys.executable, "program.py"], stdin=-1, stdout=-1, bufsize=0) as program:

        def work():
            for _ in range(1000):
                program.stdin.write(b"Gold owned: 0\nGO\n")
                program.stdout.read(99)
            return 1000

        bare = 1e6 / calls_a_second(work)
    ours = 1e6 / batch_rate("dungeon --bot none --max-turns 1000", 100, extra=("--human", inputs.EXEC_PLAYER))
    return Line("an `exec:` turn", f"{ours:.1f} µs; a bare pipe {bare:.1f}", ours / bare, 2, "×", True)


def row_8():
    def compared(work, first, second, target):
        pairs = sorted(((first(), second()) for _ in range(3)), key=lambda pair: pair[1] / pair[0])
        old, new = pairs[1]
        return Line(work, f"{short(new)}/s against {short(old)}", new / old, target)

    def rate(extra="", **options):
        return lambda: batch_rate(f"dungeon {extra}", 400_000, **options)

    saving = rate("--save r.db --force")
    return [
        compared("two workers against one", rate(), rate(workers=2), 1.8),
        compared("`--save` against none", rate(), saving, 0.8),
    ]


def row_9():
    game = "play dungeon --seed 3 --record g.jsonl --force"
    return [
        ceiling("`--help`", simulator("--help", repeats=9).seconds, 0.15, "s"),
        ceiling("a five-command game", simulator(game, input=inputs.commands(5), repeats=9).seconds, 0.3, "s"),
        *(
            ceiling(f"`run {name} --matches 100`", simulator(f"run {name} --matches 100", repeats=9).seconds, 0.6, "s")
            for name in ("dungeon", "fountain")
        ),
    ]


def row_10():
    lines, environment = [], {"XDG_CACHE_HOME": str(Path("empty-cache").absolute())}
    for game in ("dungeon", "fountain"):
        first, later = (
            simulator(f"run {game} --matches 1 --compile", repeats=n, environment=environment) for n in (1, 5)
        )
        lines += [
            ceiling(f"first compile of {game}", first.seconds, 20, "s"),
            ceiling("a later start", later.seconds, 1.5, "s"),
        ]
    return lines


def row_11():
    run = "run dungeon --human random --bot chaser --max-turns 10 --compile --matches"
    small, large = (simulator(f"{run} {matches}", repeats=1, cores=2).megabytes for matches in (10**4, 10**8))
    searching = simulator("run dungeon --matches 1000000", repeats=1, cores=2).megabytes
    return [
        Line("memory, 10⁸ matches", f"{small:.0f} MB for 10⁴", large, 400, "MB", True),
        ceiling("memory, 10⁶ matches of searching bots", searching, 400, "MB"),
    ]


def row_12():
    maps = [inputs.generated("dungeon", size) for size in ("19x9", "190x90")]
    lines = []
    for who, players, target, counts, starts in (
        ("simple bots", "--human random --bot chaser", 3, (1_000_000, 20_000), 20_000_000),
        ("searching bots", "", 5, (200_000, 2_000), 5_000_000),
    ):
        turn = [
            1e9 / batch_rate(f"dungeon --map {map} {players}", count) for map, count in zip(maps, counts, strict=True)
        ]
        start = [1e9 * batch(f"dungeon --map {map} {players} --max-turns 2", starts)[1] / starts for map in maps]
        for what, (small, large) in (("a turn", turn), ("starting a match", start)):
            lines.append(
                Line(
                    f"{what} on 190 × 90, {who}",
                    f"{large:.0f} ns against {small:.0f}",
                    large / small,
                    target,
                    "×",
                    True,
                )
            )
    return lines


def warm_up():
    once(SIMULATOR, "run", "dungeon", "fountain", "--matches", 1, "--compile")
