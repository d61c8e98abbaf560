"""Lower bounds that steer the solver. They relax the rules: a player may choose whether to be swept."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator

from simulator.core.grid import DIRECTIONS, Position
from simulator.core.maptext import positions_of
from simulator.games.fountain.rules import State, maelstrom_after_sweep, player_after_sweep
from simulator.games.fountain.setup import Setup, layout

Links = dict[Position, list[Position]]


class Estimates:
    def __init__(self, setup: Setup) -> None:
        rows = layout(setup)
        self._setup, self._pits, self._amaroks = setup, set(positions_of("P", rows)), set(positions_of("A", rows))
        self._maelstrom_rooms = {room for first in positions_of("M", rows) for room in self._rooms_of_maelstrom(first)}
        # The rooms where a sweep may put the player, or the maelstrom.
        self.swept_into = {
            *map(self._player_after, self._maelstrom_rooms),
            *map(self._maelstrom_after, self._maelstrom_rooms),
        }
        onward: Links = defaultdict(list)
        backward: Links = defaultdict(list)
        for room in (Position(row, column) for row in range(setup.rows) for column in range(setup.columns)):
            for end in () if room in self._pits else self._ends_of_moves(room):
                onward[room].append(end)
                backward[end].append(room)
        self._to_fountain = _costs(setup.fountain, backward, lambda room: True)
        self._to_entrance = _costs(setup.entrance, backward, lambda room: True)
        self._kills = _costs(setup.entrance, onward, self._amaroks.__contains__)

    @property
    def sealed_rooms(self) -> int:
        """How many rooms nobody can get to."""
        return self._setup.rows * self._setup.columns - len(self._pits) - len(self._kills)

    @property
    def has_too_few_arrows(self) -> bool:
        return self._kills.get(self._setup.fountain, 0) > self._setup.arrows

    def turns_left(self, state: State) -> int | None:
        """At least so many turns are needed to win. None if it cannot be done."""
        if state.flowing:
            return self._to_entrance.get(state.at)
        there, back = self._to_fountain.get(state.at), self._to_entrance.get(self._setup.fountain)
        return None if there is None or back is None else there + 1 + back

    def _rooms_of_maelstrom(self, room: Position) -> Iterator[Position]:
        """Every room that a maelstrom may come to."""
        for _ in range(max(self._setup.rows, self._setup.columns)):
            yield room
            room = self._maelstrom_after(room)

    def _maelstrom_after(self, room: Position) -> Position:
        return maelstrom_after_sweep(room, self._setup.rows, self._setup.columns)

    def _player_after(self, room: Position) -> Position:
        return player_after_sweep(room, self._setup.rows, self._setup.columns)

    def _ends_of_moves(self, start: Position) -> list[Position]:
        ends = []
        for room in filter(self._setup.has_room, map(start.toward, DIRECTIONS)):
            while room not in self._pits and room not in ends:
                ends.append(room)
                if room in self._maelstrom_rooms:
                    room = self._player_after(room)
        return ends


def _costs(origin: Position, links: Links, is_costly: Callable[[Position], bool]) -> dict[Position, int]:
    """The least number of costly rooms that must be entered to get to each room."""
    costs, queue = {origin: 0}, deque([origin])
    while queue:
        room = queue.popleft()
        for other in links[room]:
            if other not in costs:
                costs[other] = costs[room] + is_costly(other)
                (queue.append if is_costly(other) else queue.appendleft)(other)
    return costs
