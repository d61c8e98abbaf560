"""Where an outside player's process is started afresh.

A bot may remember earlier matches, by design or by a slip. So the points follow from a match's index alone, and never
from which worker is free. They start close together, so that a small run keeps several cores busy and reports early,
and grow apart, so that a large one loses little to starting.
"""

from simulator.batch.scenarios.plan import FIRST_MATCHES, Pairing
from simulator.players.specs import ProgramSpec

LONGEST_LIFE = 1 << 14  # matches
LIFE_TURNS = 1 << 28  # the most that its events may come to
QUICK_LIVES = (64, 2048)  # the shortest and longest of a player that is restarted often
SHORTEST_TYPED_LIFE = 256  # compiled, fewer matches would not repay handing them out


def life_of(pairing: Pairing, index: int) -> range:
    """The matches that one process plays, of which match `index` is one."""
    return range(index, index + 1) if pairing.fresh else span_of(pairing, index)


def span_of(pairing: Pairing, index: int) -> range:
    """The same without `--fresh`. Programs restart at 8, 32, 128, 512 and so on, and classes in between too."""
    start, stop = 0, FIRST_MATCHES
    while stop <= index:
        start, stop = stop, 4 * stop
    is_quick = pairing.has_only_typed_bots and not pairing.stops_early
    if is_quick and index < 2 * SHORTEST_TYPED_LIFE:
        start, stop = 0, 2 * SHORTEST_TYPED_LIFE
    size = min(LONGEST_LIFE, _power_of_two(LIFE_TURNS // pairing.max_turns))
    if not starts_slowly(pairing):
        shortest = SHORTEST_TYPED_LIFE if is_quick else QUICK_LIVES[0]
        size = min(size, max(_power_of_two(index) // 2, shortest), QUICK_LIVES[1])
    first = index - index % size
    return range(max(start, first), min(stop, first + size))


def starts_slowly(pairing: Pairing) -> bool:
    """A program may need a JVM. That counts for less than stopping as soon as a comparison is clear."""
    return not pairing.stops_early and any(isinstance(player, ProgramSpec) for player in pairing.players)


def _power_of_two(most: int) -> int:
    return 1 << max(most.bit_length() - 1, 0)
