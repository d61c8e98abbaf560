"""Where an outside player's process is started afresh.

A bot may remember earlier matches, by design or by a slip. So the points follow from a match's index alone, and never
from which worker is free. They start close together, so that a small run keeps several cores busy and reports early,
and grow apart, so that a large one loses little to starting.
"""

from collections.abc import Collection
from pathlib import Path

from attrs import frozen

from simulator.batch.scenarios.plan import FIRST_MATCHES, Pairing

LIFE_TURNS = 1 << 28  # the most that the events of one process may come to
JVM_COMMANDS = {"java", "kotlin", "scala", "groovy", "clojure"}


@frozen
class Schedule:
    """A process starts at `first`, and at each `growth` times that. All four numbers are powers of two.

    In between, it plays a quarter to a half as many matches as came before it, within `shortest` and `longest`.
    """

    first: int
    growth: int
    shortest: int = 1 << 14
    longest: int = 1 << 14

    def span(self, index: int, max_turns: int) -> range:
        start, stop = 0, self.first
        while stop <= index:
            start, stop = stop, self.growth * stop
        size = min(max(_power_of_two(index) // 2, self.shortest), self.longest, _power_of_two(LIFE_TURNS // max_turns))
        first = index - index % size
        return range(max(start, first), min(stop, first + size))


TEXT_CLASSES = Schedule(FIRST_MATCHES, 4, 64, 2048)  # 8, 32, 64, 128, 192, 256, 384, ...
TYPED_CLASSES = Schedule(512, 4, 256, 2048)  # 256, 512, 768, ...: compiled, fewer would not repay handing them out
PROGRAMS = Schedule(FIRST_MATCHES, 4)  # 8, 32, 128, 512, ...
SLOW_STARTERS = Schedule(512, 32)  # 512, 16384, 32768, ...: a start takes as long as a thousand quick matches
TOURNAMENTS = Schedule(64, 16)  # 64, 1024, 16384, ...: their many pairings keep the cores busy
TYPED_TOURNAMENTS = Schedule(1024, 4, 1024, 2048)  # 1024, 2048, 3072, ...


def schedule_of(pairing: Pairing) -> Schedule:
    """A slow start counts for less than stopping as soon as a comparison is clear."""
    programs = {
        Path(word).stem.lower() for each in pairing.players if not each.python_class for word in each.command_line[:1]
    }
    if pairing.stops_early:
        return TEXT_CLASSES
    if pairing.is_in_tournament:
        return TYPED_TOURNAMENTS if pairing.has_only_typed_bots else TOURNAMENTS
    if programs:
        return SLOW_STARTERS if programs & JVM_COMMANDS else PROGRAMS
    return TYPED_CLASSES if pairing.has_only_typed_bots else TEXT_CLASSES


def life_of(pairing: Pairing, index: int) -> range:
    """The matches that one process plays, of which match `index` is one."""
    return range(index, index + 1) if pairing.fresh else schedule_of(pairing).span(index, pairing.max_turns)


def next_common_start(schedules: Collection[Schedule], index: int, max_turns: int) -> int:
    """The first match after `index` at which all of them start a process."""
    while len(stops := {each.span(index, max_turns).stop for each in schedules}) > 1:
        index = max(stops) - 1
    return stops.pop()


def _power_of_two(most: int) -> int:
    return 1 << max(most.bit_length() - 1, 0)
