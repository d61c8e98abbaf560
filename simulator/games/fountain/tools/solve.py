"""A shortest way to win a cavern: A* over the reducer's own states."""

from collections.abc import Callable, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count

from attrs import define

from simulator.core.errors import InputError
from simulator.core.grid import DIRECTIONS
from simulator.core.maptools import Solution
from simulator.games.fountain.commands import ENABLE, VOCABULARY
from simulator.games.fountain.replies import Outcome, Result, Room
from simulator.games.fountain.rules import Event, Kind, State, opening, reduce, start
from simulator.games.fountain.setup import Setup
from simulator.games.fountain.tools.estimates import Estimates

EFFORT = 1_200_000  # states times the work for each, which grows with the monsters; it takes a few seconds


@define(eq=False)
class _Way:
    state: State
    room: Room | None  # None once the game is over
    turns: int = 0
    before: _Way | None = None
    event: Event | None = None
    is_peaceful: bool = True  # without a shot or a sweep

    def commands(self) -> tuple[str, ...]:
        commands, way = [], self
        while way.before and way.event:
            commands.append(VOCABULARY.by_code[way.event.code])
            way = way.before
        return tuple(reversed(commands))


class _TooManyStatesError(Exception):
    pass


def solve(setup: Setup) -> Solution | None:
    """Where there are too many states, a second search tells them apart by little more than the room."""
    estimates = Estimates(setup)
    if estimates.has_too_few_arrows:
        return None
    most_states = EFFORT // (20 + setup.maelstroms.count + setup.amaroks.count)
    try:
        way = _search(setup, estimates, lambda way: way.state, 1, most_states)
        return Solution(way.commands(), True) if way else None
    except _TooManyStatesError:
        way = _search(setup, estimates, lambda way: (way.state.at, way.state.flowing, way.is_peaceful), 2, None)
    if way is None:
        raise InputError("its monsters can be shot or moved in too many ways to tell whether it can be won")
    return Solution(way.commands(), False)


def _search(
    setup: Setup, estimates: Estimates, key: Callable[[_Way], Hashable], weight: int, most_states: int | None
) -> _Way | None:
    """`weight` is how much the estimate counts for. More than 1 finds a way sooner, but maybe not the shortest."""
    first, order = _Way(start(setup), opening(setup, start(setup)).room), count()
    best = {key(first): first}
    queue = [(0, 0, next(order), first)]
    while queue:
        way = heappop(queue)[-1]
        if way.state.outcome == Outcome.WON:
            return way
        if most_states and len(best) > most_states:
            raise _TooManyStatesError
        for longer in _ways_on(setup, estimates, way) if best[key(way)] is way else ():
            left, known = estimates.turns_left(longer.state), best.get(key(longer))
            if left is not None and (known is None or longer.turns < known.turns):
                best[key(longer)] = longer
                heappush(queue, (longer.turns + weight * left, left, next(order), longer))
    return None


def _ways_on(setup: Setup, estimates: Estimates, way: _Way) -> Iterator[_Way]:
    """A kill is of use only to enter that room. So it can wait until then, unless a sweep may come into it."""
    assert way.room is not None
    if way.room.dripping:
        yield from _after(setup, way, ENABLE)
    for direction in DIRECTIONS:
        move = Event(Kind.MOVE, direction)
        yield from _after(setup, way, move)
        if way.room.arrows and (way.room.roar or way.room.smell):
            for cleared in _after(setup, way, Event(Kind.SHOOT, direction)):
                yield from _after(setup, cleared, move)
                if way.room.at.toward(direction) in estimates.swept_into:
                    yield cleared


def _after(setup: Setup, way: _Way, event: Event) -> Iterator[_Way]:
    """The way with one more event, unless that is futile or fatal."""
    state, reply = reduce(setup, way.state, event)
    if reply.result not in (Result.WALL, Result.MISSED) and state.outcome in (Outcome.PLAYING, Outcome.WON):
        is_peaceful = way.is_peaceful and event.kind != Kind.SHOOT and not reply.sweeps
        yield _Way(state, reply.room, way.turns + 1, way, event, is_peaceful)
