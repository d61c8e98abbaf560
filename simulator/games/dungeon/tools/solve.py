"""A shortest way to win a dungeon without a bot."""

from simulator.core.maptools import Solution
from simulator.games.dungeon.board import Tile
from simulator.games.dungeon.commands import PICKUP, QUIT, VOCABULARY
from simulator.games.dungeon.rules import Setup
from simulator.games.dungeon.tools.tours import Distances, shortest_tour
from simulator.games.dungeon.tools.walks import Walks

EFFORT = 4_000_000  # tiles visited to measure the ways between the gold, which take a few seconds


def solve(setup: Setup) -> Solution:
    board, walks = setup.board, Walks(setup)
    here = board.cell(setup.human)
    exits = {cell for cell, tile in enumerate(board.tiles) if tile == Tile.EXIT}
    order, is_shortest = _best_order(setup, walks, exits)
    events, gold = [], set(map(board.cell, board.gold))
    for number in range(board.win):
        moves, here = walks.to_nearest(here, {order[number]} if order else gold)
        gold.remove(here)
        events += [*moves, PICKUP]
    events += [*walks.to_nearest(here, exits)[0], QUIT]
    return Solution(tuple(VOCABULARY.by_code[event.code] for event in events), is_shortest)


def _best_order(setup: Setup, walks: Walks, exits: set[int]) -> tuple[list[int], bool]:
    """The cells of the gold to take, and whether no order is better. Without any, the nearest is always taken."""
    board = setup.board
    if board.win == 0:
        return [], True
    from_start = walks.distances(board.cell(setup.human))
    gold = [cell for cell in map(board.cell, board.gold) if cell in from_start]
    if board.win > 1 and len(gold) * len(from_start) > EFFORT:
        return [], False

    def at_gold(distances: dict[int, int]) -> list[int]:
        return [distances[cell] for cell in gold]

    between = [at_gold(walks.distances(cell)) for cell in gold] if board.win > 1 else []
    to_exit = at_gold(walks.distances(*(cell for cell in exits if cell in from_start)))
    tour = shortest_tour(Distances(at_gold(from_start), between, to_exit), board.win)
    return [gold[number] for number in tour.order], tour.is_shortest
