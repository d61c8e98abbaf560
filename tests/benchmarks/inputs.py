"""The files that the benchmarks play with. Generated maps stand in for those that nobody has tuned to."""

import sys
from functools import cache
from pathlib import Path

from tests.benchmarks.measuring import SIMULATOR, once, turns_of

# The bot is walled off, so a game lasts as long as its commands do.
ENDLESS = (
    "win 1\n" + "#" * 19 + "\n#P.G.....#......B.#\n" + "#........#...#....#\n" * 5 + "#E.......#........#\n" + "#" * 19
)
WALK = ["LOOK", "MOVE E", "MOVE E", "MOVE S", "PICKUP", "MOVE W", "MOVE W", "MOVE N"]
PYTHON_WALKER = f"""
from itertools import cycle
class Walker:
    def __init__(self, briefing): self.walk = cycle({WALK})
    def act(self, reply): return next(self.walk)
"""
PROGRAM = """
import sys
for line in sys.stdin:
    if line == "GO\\n": print("GOLD", flush=True)
"""
TYPED_WANDERER = """
from attrs import define
from simulator.games.dungeon.kit import LOOK, MOVES, Event, Reply, draw

@define
class Wanderer:
    stride: int = 3
    seed: int = 0
    turns: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.seed, self.turns = seed, 0

    def act(self) -> Event:
        return MOVES[draw(self.seed, self.turns // self.stride, 4)] if self.turns % 8 else LOOK

    def hear(self, event: Event, reply: Reply) -> None:
        self.turns += 1
"""
EXEC_PLAYER = f"exec:{sys.executable} program.py"


def write_inputs():
    files = {"endless.txt": ENDLESS, "walk.txt": "\n".join(WALK), "walker.py": PYTHON_WALKER, "program.py": PROGRAM}
    for name, text in (files | {"wanderer.py": TYPED_WANDERER}).items():
        Path(name).write_text(text)


@cache
def generated(game, size):
    name = f"{game}-{size}.txt"
    Path(name).write_text(once(SIMULATOR, "map", "generate", game, "--size", size, "--seed", 20270).output)
    return name


@cache
def commands(count):
    name = f"commands-{count}.txt"
    Path(name).write_text("".join(f"{WALK[index % len(WALK)]}\n" for index in range(count)))
    return name


def piped_play(record):
    return f"play dungeon --map endless.txt --bot chaser --seed 1 --force --record {record}"


@cache
def replay(turns):
    once(SIMULATOR, *piped_play(f"{turns}.jsonl").split(), input=commands(turns // 2))
    return f"{turns}.jsonl"


@cache
def saved_run(matches):
    """Its name and its turns."""
    name = f"{matches}.db"
    return name, turns_of(once(SIMULATOR, "run", "dungeon", "--matches", matches, "--save", name, "--json", cores=2))
