"""Shortest walks through a dungeon without a bot. The reducer says where each move leads."""

from collections.abc import Container, Iterator

from attrs import evolve

from simulator.games.dungeon.commands import MOVES
from simulator.games.dungeon.rules import Event, Player, Setup, State, reduce, start


class Walks:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._start = start(setup)
        self._outcomes: dict[int, list[int]] = {}

    def rings(self, *origins: int) -> Iterator[list[int]]:
        """The cells that are 0, 1, 2 and more steps from the nearest origin."""
        ring, met = list(origins), set(origins)
        while ring:
            yield ring
            inner, ring = ring, []
            for cell in inner:
                for neighbour in self._outcomes.get(cell) or self._try_moves(cell):
                    if neighbour not in met:
                        met.add(neighbour)
                        ring.append(neighbour)

    def distances(self, *origins: int) -> dict[int, int]:
        return {cell: distance for distance, ring in enumerate(self.rings(*origins)) for cell in ring}

    def to_nearest(self, origin: int, goals: Container[int]) -> tuple[list[Event], int]:
        """The moves to the nearest goal, and that goal. One must be within reach."""
        rings = []
        for ring in self.rings(origin):
            if reached := [cell for cell in ring if cell in goals]:
                break
            rings.append(ring)
        moves, cell = [], reached[0]
        for ring in reversed(rings):
            before = next(other for other in ring if cell in self._outcomes[other])
            moves.append(MOVES[self._outcomes[before].index(cell)])
            cell = before
        return moves[::-1], reached[0]

    def _try_moves(self, cell: int) -> list[int]:
        setup, board = self._setup, self._setup.board
        state: State = evolve(self._start, mover=Player(board.position(cell), 0))
        outcomes = self._outcomes[cell] = [board.cell(reduce(setup, state, move)[0].human.at) for move in MOVES]
        return outcomes
