"""Which gold to pick up, and in what order."""

import sys
from heapq import nsmallest

from attrs import evolve, frozen

EFFORT = 4_000_000  # steps of the search, which take a few seconds
_Key = tuple[int, int]  # the set of gold that is taken, a bit for each, and the last of them


@frozen
class Tour:
    length: int
    order: tuple[int, ...]
    is_shortest: bool


@frozen
class Distances:
    """The gold is numbered."""

    from_start: list[int]
    between: list[list[int]]
    to_exit: list[int]


NO_TOUR = Tour(sys.maxsize, (), False)


def shortest_tour(distances: Distances, count: int) -> Tour:
    """Through `count` pieces of gold, which is at least 1, to an exit."""
    bounds = _lower_bounds(distances, count)
    greedy = _search(distances, bounds, 1, NO_TOUR)
    return _search(distances, bounds, max(EFFORT // (count * len(distances.to_exit)), 1), greedy)


def _lower_bounds(distances: Distances, count: int) -> list[list[int]]:
    """For each number of pieces still to take, and each piece: the way out from it, if gold could be taken twice."""
    bounds = [distances.to_exit]
    while len(bounds) < count:
        rests = bounds[-1]
        if len(bounds) * len(rests) ** 2 <= EFFORT:  # else the last will do, being lower still
            rests = [
                min(step + rest for step, rest in zip(row, rests, strict=True) if step) for row in distances.between
            ]
        bounds.append(rests)
    return bounds


def _search(distances: Distances, bounds: list[list[int]], width: int, to_beat: Tour) -> Tour:
    """Extend every part of a tour by one piece at a time. It is exact unless more than `width` parts hold promise."""
    parts: dict[_Key, tuple[int, tuple[int, ...]]] = {(0, -1): (0, ())}
    limit, is_exact = to_beat.length, True
    for left, bound in reversed(list(enumerate(bounds))):
        longer: dict[_Key, tuple[int, tuple[int, ...]]] = {}
        for (taken, last), (length, order) in parts.items():
            for gold, step in enumerate(distances.between[last] if order else distances.from_start):
                if length + step + bound[gold] < limit and not taken >> gold & 1:
                    key = taken | 1 << gold, gold
                    if key not in longer or length + step < longer[key][0]:
                        longer[key] = length + step, order
        kept = nsmallest(width, longer, key=lambda key: longer[key][0] + bound[key[1]])
        is_exact &= len(kept) == len(longer) or left == 0
        parts = {key: (longer[key][0], (*longer[key][1], key[1])) for key in kept}
    if not parts:
        return evolve(to_beat, is_shortest=is_exact)
    length, order = next(iter(parts.values()))
    return Tour(length + distances.to_exit[order[-1]], order, is_exact)
