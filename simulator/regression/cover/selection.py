"""Picks a few short walks that together show what many did: greedy set cover, the rarest behaviours first."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from simulator.regression.cover.behaviours import ALWAYS, Behaviour, shown_by
from simulator.regression.cover.search import WALK_TURNS, Walk


@frozen
class Choice:
    walk: Walk
    purpose: Behaviour  # the most telling of those that no other choice shows


def best_first(walks: Sequence[Walk], wanted: set[Behaviour] | None = None) -> Iterator[Walk]:
    """Walks, until they show every wanted behaviour that any does. By default all are wanted."""
    numbers: dict[Behaviour, int] = {}
    shows = []
    for walk in walks:
        shown = shown_by(walk.turns) | _ending(walk) if wanted is None else shown_by(walk.turns) & wanted
        shows.append([numbers.setdefault(behaviour, len(numbers)) for behaviour in shown])
    counts = Counter(number for shown in shows for number in shown)
    # Whole numbers, since a sum of floats would depend on the order of a set.
    worth = [_importance(behaviour) * 10**9 // counts[number] for behaviour, number in numbers.items()]

    def entry(index: int) -> tuple[int, int]:
        return -(sum(worth[number] for number in shows[index]) // (WALK_TURNS + len(walks[index].turns))), index

    queue = sorted(map(entry, range(len(walks))))
    while queue:
        stale = heapq.heappop(queue)
        gain, index = fresh = entry(stale[1])
        if gain and fresh != stale:
            heapq.heappush(queue, fresh)
        elif gain:
            yield walks[index]
            for number in shows[index]:
                worth[number] = 0


def _ending(walk: Walk) -> set[Behaviour]:
    """Whatever the answer was. A game with countless answers cannot fit, and must still show each way to end."""
    return {(action._replace(answer=""), ALWAYS) for turn in walk.turns[-1:] for action in turn.shows if action.outcome}


def _importance(behaviour: Behaviour) -> int:
    action, _ = behaviour
    return 10_000 if action.outcome and not action.answer else 1


def trimmed(walks: Sequence[Walk], wanted: set[Behaviour]) -> list[Choice]:
    """Cut each walk after the last turn that the others cannot do without, and drop any that has none."""
    shows = [shown_by(walk.turns) & wanted for walk in walks]
    counts = Counter(behaviour for shown in shows for behaviour in shown)
    kept = []
    for walk, shown in reversed(list(zip(walks, shows, strict=True))):
        needed, length = {behaviour for behaviour in shown if counts[behaviour] == 1}, 0
        while needed:
            needed -= shown_by(walk.turns[length : length + 1])
            length += 1
        still_shown = shown_by(walk.turns[:length]) & wanted
        counts.subtract(shown - still_shown)
        if length:
            kept.append(evolve(walk, turns=walk.turns[:length]))
    return [Choice(walk, _purpose(walk, counts)) for walk in reversed(kept)]


def _purpose(walk: Walk, counts: Counter[Behaviour]) -> Behaviour:
    """What the last turn is there for: an action by itself if it can be, or else the shortest to tell."""
    own = [each for each in shown_by(walk.turns[-1:]) - shown_by(walk.turns[:-1]) if counts[each] == 1]
    return min(own, key=lambda each: (not each[0].answer, len(each[1]), each))
