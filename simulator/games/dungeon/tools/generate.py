"""Draws a dungeon: rooms joined by more doors than they need, with pillars to be chased around."""

from itertools import pairwise, product
from math import isqrt

from simulator.core.maptools import Dice, map_text
from simulator.games.dungeon.board import MAX_GOLD

MIN_SIDE = 5
NARROWEST_ROOM = 3
WIDEST_ROOMS = range(7, 13)  # a room that is wider than one of these, picked at random, is split
WALL_PER_DOOR = 9
TILES_PER_GOLD, TILES_PER_EXIT = 250, 1500  # on a large map; a small one has more of both
MOST_TO_WIN = 8

Place = tuple[int, int]
Wall = list[tuple[Place, Place, Place]]  # each of its tiles, between the two that lie on either side


def generate(width: int, height: int, seed: int) -> str:
    dice, walls = Dice(seed), list[Wall]()
    floor: set[Place] = set()
    for rows, columns in _split(range(1, height - 1), range(1, width - 1), dice, walls):
        floor |= set(product(rows, columns)) - set(product(_pillar(rows, dice), _pillar(columns, dice)))
    free = sorted(floor)
    tiles = dict.fromkeys(floor | {door for wall in walls for door in _doors(wall, floor, dice)}, ".")
    gold = min(max(isqrt(len(free)) // 3, len(free) // TILES_PER_GOLD, 1), MAX_GOLD)
    exits = (2 if len(free) > 200 else 1) + len(free) // TILES_PER_EXIT
    for char in "G" * gold + "E" * exits:
        tiles[dice.take(free)] = char
    grid = ["".join(tiles.get((row, column), "#") for column in range(width)) for row in range(height)]
    return map_text(f"Dungeon {width}x{height}, seed {seed}", f"win {min(gold - gold // 3, MOST_TO_WIN)}", grid)


def _split(rows: range, columns: range, dice: Dice, walls: list[Wall]) -> list[tuple[range, range]]:
    """Divide a space into rooms, and add the walls between them to `walls`."""
    is_tall = 3 * len(rows) > 2 * len(columns)  # a terminal's characters are tall, so rooms are drawn wide
    side = rows if is_tall else columns
    if len(side) <= 2 * NARROWEST_ROOM or len(side) * (3 if is_tall else 2) <= 2 * dice.pick(WIDEST_ROOMS):
        return [(rows, columns)]
    at = dice.pick(side[NARROWEST_ROOM:-NARROWEST_ROOM])
    halves = range(side.start, at), range(at + 1, side.stop)
    if is_tall:
        walls.append([((at - 1, column), (at, column), (at + 1, column)) for column in columns])
        return [room for half in halves for room in _split(half, columns, dice, walls)]
    walls.append([((row, at - 1), (row, at), (row, at + 1)) for row in rows])
    return [room for half in halves for room in _split(rows, half, dice, walls)]


def _pillar(side: range, dice: Dice) -> range:
    """Along one side of a room. It touches no wall, so there is always a way round."""
    inner = side[1:-1]
    length = dice.pick(range(1, min(len(inner), 3) + 1))
    first = dice.pick(range(len(inner) - length + 1))
    return inner[first : first + length]


def _doors(wall: Wall, floor: set[Place], dice: Dice) -> list[Place]:
    """One in each stretch of the wall. Any but the shortest wall has two or more, and so makes a loop."""
    places = [tile for before, tile, after in wall if before in floor and after in floor]
    count = max(len(wall) // WALL_PER_DOOR, 2 if len(places) > NARROWEST_ROOM else 1)
    ends = [len(places) * number // count for number in range(count + 1)]
    return [dice.pick(places[begin:end]) for begin, end in pairwise(ends)]
