"""Plays built-in players against each other, interpreted or compiled, and draws awkward dungeons for them."""

import random
from collections import Counter

from simulator.batch.work.execution import Compiled, Interpreted
from simulator.batch.work.job import Job, Rows, worker_of
from simulator.batch.work.kernels import kernel_of
from simulator.core.primitives import ints, longs
from simulator.core.registry import find_game, player_class
from simulator.core.timeline import Timeline
from simulator.match.seats import Seat, slot_of
from simulator.players.script import Script

DUNGEON, FOUNTAIN = find_game("dungeon"), find_game("fountain")
IDLE = ["HELLO"]


class GameUnderTest:
    """A timeline that `send` moves on."""

    def __init__(self, game, setup):
        self.timeline = Timeline.begin(game, setup)
        self.opening = self.timeline.opening_after(0)

    def __getattr__(self, name):
        return getattr(self.timeline, name)

    @property
    def ending(self):
        return self.game.endings.get(self.state.outcome)


def send(tested, *lines):
    """The reply to the last line, whoever sent it."""
    for line in lines:
        tested.timeline = tested.play(tested.game.vocabulary.spell(line))
    return tested.game.lines(tested.latest.reply)


def facts(tested):
    return tested.game.describe(tested.setup, tested.state)


def player(game, who):
    """From a name or a list of commands to loop over. A player stands for itself."""
    if isinstance(who, list):
        return Script.of(who, game.vocabulary, loops=True)
    return player_class(game.name, who)() if isinstance(who, str) else who


def read(game, source):
    source = game.maps.built_in.get(source, source)
    return game.maps.read(source) if isinstance(source, str) else source


def batch(game, source, human, bot=None, matches=200, max_turns=10_000, compiled=True, first=0):
    players = player(game, human), player(game, bot or [])
    rows = Rows(longs(matches), bytearray(matches), ints(matches), longs(matches * 16), longs(matches * 16))
    slot = slot_of(game, dict(enumerate(map(Seat, range(2), players, strict=False))), bool(bot), max_turns, bytearray())
    job = Job(read(game, source), slot, rows, 0, first, matches)
    engine = Compiled(kernel_of(game.name), job, (), {}) if compiled else Interpreted(worker_of(game), job)
    engine.run()
    return rows


def outcomes(game, *arguments, **options):
    return Counter(game.outcomes[code].name for code in batch(game, *arguments, **options).outcomes)


def play(game, source, human, bot=None, seed=0, lead_in=(), max_turns=3000):
    """One game, as its steps. `lead_in` holds the human's first commands, which its player hears but did not choose."""
    timeline = Timeline.begin(game, game.draw_setup(read(game, source), seed, bool(bot)))
    players, lead_in, steps = [player(game, who) for who in (human, bot) if who], list(lead_in), []
    for each in players:
        each.begin(seed, timeline.opening_after(0))
    while not timeline.state.outcome and timeline.turns < max_turns:
        seat = timeline.state.seat
        chosen = game.vocabulary.by_code[players[seat].act().code]
        timeline = timeline.play(lead_in.pop(0) if lead_in and seat == 0 else chosen)
        steps.append(timeline.latest)
        players[seat].hear(steps[-1].event, steps[-1].reply)
    return steps


def ending(game, steps):
    outcome = steps[-1].after.outcome
    return game.endings[outcome].name if outcome else "timeout"


def maze(side, seed):
    """A maze without a loop, with gold in two corners and the exit in a third."""
    chance, tiles, trail = random.Random(seed), {(0, 0): "."}, [(0, 0)]
    while trail:
        row, column = trail[-1]
        ahead = [(row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)]
        ahead = [at for at in ahead if at not in tiles and min(at) >= 0 and max(at) < side]
        if ahead:
            trail.append(at := chance.choice(ahead))
            tiles[at] = tiles[(row + at[0]) // 2, (column + at[1]) // 2] = "."
        else:
            trail.pop()
    tiles |= {(0, 0): "G", (0, side - 1): "G", (side - 1, 0): "E"}
    return "win 2\n" + "\n".join("".join(tiles.get((row, at), "#") for at in range(side)) for row in range(side))


def rubble(seed):
    """Walls, gold and exits thrown down at random, so with sealed pockets of every kind."""
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".#GE", (60, 35, 4, 1), k=14)) for _ in range(9)]
    return "\n".join(["win 2", *rows, "G.G.E"])


AWKWARD = {
    "two tiles": "win 0\nE.",
    "win 0": "win 0\n.......\n.#####.\n.#E..#.\n.###.#.\n.......",
    "corridor": "win 2\nG" + "." * 120 + "E" + "." * 60 + "G",
    "shaft": "win 1\nE\n" + ".\n" * 150 + "G",
    "open field": "win 1\nG\n" + ("." * 40 + "\n") * 30 + "E",
    "maze": maze(31, 1),
    "gold and an exit behind glass": "win 1\n.....#G#....\n.###.###.#E#\n.#G#.....###\n.###.G.....E",
    "all gold": "win 20\nGGGGG\nGGGGG\nGG.GG\nGGGEG\nGGGGG",
    "all exits": "win 1\nEEEEEEE\nEEEEEEE\nEEEEEEG",
}
