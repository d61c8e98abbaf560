"""Every other command and call, on a small and a large input. Each function gives rows of a table."""

import random
import statistics
import time

import pexpect

import simulator as library
from tests.benchmarks import inputs
from tests.benchmarks.measuring import SIMULATOR, calls_a_second, simulator
from tests.benchmarks.own_code import vector_rate
from tests.benchmarks.targets import gymnasium_rate, short


def timed(template, *names):
    timings = [simulator(template.format(name), repeats=3 if name == names[0] else 1) for name in names]
    return [f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in timings]


def replays():
    """A replay of 100 turns, and one of 1,000,000"""
    games = inputs.replay(100), inputs.replay(1_000_000)
    for name, template in {
        "verify": "verify {}",
        "verify --players": "verify --players {}",
        "replay": "replay {}",
        "replay --json": "replay {} --json --turn 50",
        "resume": "resume {}",
        "resume --turn": "resume {} --turn 50 --record b.jsonl --force",
        **{f"export to .{ending}": f"export {{}} -o out.{ending} --force" for ending in ("txt", "jsonl")},
        "export of 100 turns to .html": "export {} -o out.html --turns 0-100 --force",
        "diff": "diff {0} {0}",
    }.items():
        yield f"`{name}`", *timed(template, *games)


def viewer():
    """The viewer on a terminal: 100 turns, and 100,000"""
    opening, seeking = [], []
    for turns in (100, 100_000):
        arguments, began = ["replay", inputs.replay(turns)], time.perf_counter()
        with pexpect.spawn(SIMULATOR, arguments, dimensions=(24, 80), timeout=120) as terminal:
            terminal.delaybeforesend = None
            terminal.expect(f"0 of {turns}")
            opening.append(f"{time.perf_counter() - began:.2f} s")
            waits = []
            for turn in random.Random(1).sample(range(1, turns), 20):
                terminal.send(f"g{turn}")
                time.sleep(0.2)
                began = time.perf_counter()
                terminal.send("\r")
                terminal.expect(f"{turn} of {turns}")
                waits.append(1000 * (time.perf_counter() - began))
            seeking.append(f"median {statistics.median(waits):.0f} ms, worst {max(waits):.0f}")
    return [("opening", *opening), ("a seek, from key to screen", *seeking)]


def saved_runs():
    """A saved run of 1,000 matches, and one of 1,500,000"""
    runs = inputs.saved_run(1000)[0], inputs.saved_run(1_500_000)[0]
    for name, template in {
        "verify": "verify {}",
        "list --outcome": "list {} --outcome caught",
        "replay --match": "replay {} --match 999",
        "export to .csv": "export {} -o out.csv --force",
        "export to .html": "export {} -o out.html --force",
        "export to .npz": "export {} -o out.npz --force",
    }.items():
        yield f"`{name}`", *timed(template, *runs)


def answers():
    """A generated dungeon of 19 × 9, and one of 190 × 90"""
    files = [inputs.generated("dungeon", size) for size in ("19x9", "190x90")]
    for name in files:
        simulator(f"play dungeon --map {name} --human random --seed 1 --max-turns 600 --record {name}.jsonl", repeats=1)
    yield "`shrink` of a game of `random`, up to 600 turns", *timed("shrink {}.jsonl -o out.jsonl --force", *files)
    yield (
        "`run --until-clear`, two bots",
        *timed("run dungeon --map {} --bot chaser --bot hunter --until-clear", *files),
    )
    field = "collector looter hunter chaser --matches 200 --seed 1"
    yield "`tournament` of four, 200 matches a pairing", *timed(f"tournament dungeon --map {{}} {field}", *files)
    yield "steps a second, 1,024 environments against `hunter`", *(short(vector_rate(map=name)) for name in files)


def maps():
    """A generated dungeon of 19 × 9 or cavern of 6 × 6, and one of 500 × 500 or 100 × 100"""
    for game, sizes in (("dungeon", ("19x9", "500x500")), ("fountain", ("6x6", "100x100"))):
        files = [inputs.generated(game, size) for size in sizes]
        yield f"`map generate {game}`", *timed(f"map generate {game} --seed 1 --size {{}}", *sizes)
        yield f"`map check {game}`", *timed(f"map check {game} {{}}", *files)
        yield f"`map solve {game}`", *timed(f"map solve {game} {{}} --seed 1", *files)
        yield f"`play {game}`, no commands", *timed(f"play {game} --map {{}}", *files)
        yield f"`run {game} --matches 100`", *timed(f"run {game} --map {{}} --matches 100", *files)


def calls():
    """Calls a second from Python, on a dungeon of 19 × 9 and one of 190 × 90"""
    from simulator.envs import DungeonAEC

    def sends(map):
        def work():
            game = library.start("dungeon", map, bot="none")
            for command in inputs.WALK * 500:
                game.send(command)
            return game.turn

        return calls_a_second(work)

    def on_a_game(call):
        def measure(map):
            game = library.start("dungeon", map, seed=1, human="random", bot="none", max_turns=1000)
            return calls_a_second(lambda: call(game) and 1, 0.3)

        return measure

    def aec_steps(map):
        env = DungeonAEC(map, max_turns=1000)

        def work():
            env.reset()
            for count, _ in enumerate(env.agent_iter(), 1):  # noqa: B007
                env.step(None if any(env.last()[2:4]) else random.randrange(5))
            return count

        return calls_a_second(work)

    files = [inputs.generated("dungeon", size) for size in ("19x9", "190x90")]
    for name, measure in {
        "`start`": lambda map: calls_a_second(lambda: library.start("dungeon", map) and 1, 0.3),
        "`send`, without a bot": sends,
        "`after`": on_a_game(lambda game: game.after(game.state_at(0), "MOVE E")),
        "`state_at` in 1,000 turns": on_a_game(lambda game: game.state_at(random.randrange(1000))),
        "`fold` of 1,000 turns": on_a_game(lambda game: library.fold("dungeon", game.setup, inputs.WALK * 125)),
        "`save` and `load` of 1,000 turns": on_a_game(
            lambda game: game.save("g.jsonl", True) or library.load("g.jsonl")
        ),
        "Gymnasium `step` against `hunter`": lambda map: gymnasium_rate(map=map),
        "PettingZoo `last` and `step`": aec_steps,
    }.items():
        rates = [measure(map) for map in files]
        yield name, *(short(rate) if rate >= 1000 else f"{rate:.0f}" for rate in rates)


# The last two import Gymnasium, and a child inherits the peak memory of this process.
SECTIONS = {section.__name__: section for section in (replays, viewer, saved_runs, maps, answers, calls)}
