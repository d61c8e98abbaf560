"""A shortest way to win a cavern: A* over the reducer's own states."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from simulator.core.errors import InputError
from simulator.core.grid import DIRECTIONS
from simulator.core.maptools import Solution
from simulator.games.fountain.cavern import Setup
from simulator.games.fountain.commands import ENABLE, VOCABULARY
from simulator.games.fountain.replies import Outcome, Result, Room
from simulator.games.fountain.rules import Event, Kind, State, opening, reduce, start
from simulator.games.fountain.tools.estimates import Estimates

EFFORT = 1_500_000  # states times the work for each, which grows with the monsters; it takes some seconds
HASTES = (1, 3)  # how much the estimate counts for. Only 1 is sure to give a shortest way, but more finds one sooner

_MOVES, _SHOTS = ([Event(kind, direction) for direction in DIRECTIONS] for kind in (Kind.MOVE, Kind.SHOOT))
_Arrivals = dict[State, tuple[int, State, Event | None]]  # the fewest turns to a state, and the last of them


class _TooManyStatesError(Exception):
    pass


def solve(setup: Setup) -> Solution | None:
    estimates = Estimates(setup)
    if estimates.has_too_few_arrows:
        return None
    for haste in HASTES:
        try:
            commands = _search(setup, estimates, haste)
        except _TooManyStatesError:
            continue
        return None if commands is None else Solution(commands, haste == 1)
    raise InputError("its monsters can be shot or moved in too many ways to tell whether it can be won")


def _search(setup: Setup, estimates: Estimates, haste: int) -> tuple[str, ...] | None:
    first, order = start(setup), count()
    arrivals: _Arrivals = {first: (0, first, None)}
    queue = [(0, 0, next(order), 0, first, opening(setup, first).room)]
    most_states = EFFORT // (20 + setup.maelstroms.count + setup.amaroks.count)
    while queue:
        *_, turns, state, room = heappop(queue)
        if room is None:
            return _commands_to(state, arrivals)
        if turns > arrivals[state][0]:
            continue
        if len(arrivals) > most_states:
            raise _TooManyStatesError
        for event in _worth_trying(room):
            after, reply = reduce(setup, state, event)
            left = estimates.turns_left(after) if after.outcome in (Outcome.PLAYING, Outcome.WON) else None
            is_wasted = reply.result == Result.MISSED
            if left is not None and not is_wasted and (after not in arrivals or turns + 1 < arrivals[after][0]):
                arrivals[after] = turns + 1, state, event
                heappush(queue, (turns + 1 + haste * left, left, next(order), turns + 1, after, reply.room))
    return None


def _worth_trying(room: Room) -> Iterator[Event]:
    yield from _MOVES
    if room.dripping:
        yield ENABLE
    if room.arrows and (room.roar or room.smell):
        yield from _SHOTS


def _commands_to(state: State, arrivals: _Arrivals) -> tuple[str, ...]:
    commands = []
    while (event := arrivals[state][2]) is not None:
        commands.append(VOCABULARY.by_code[event.code])
        state = arrivals[state][1]
    return tuple(reversed(commands))
