"""Draws the layout of a cavern from the seed. A set of rooms is one word here, with a bit for each room."""

from attrs import evolve

from simulator.core.chance import draw
from simulator.core.grid import Position
from simulator.core.primitives import lowest_bit, replaced
from simulator.games.fountain.cavern import Cavern
from simulator.games.fountain.hazards import Monsters
from simulator.games.fountain.setup import Setup

Deal = tuple[int, int, int, int, int, int, int, int, int, int]  # the rooms of the Fountain, pits, maelstroms, amaroks
_NO_DEAL: Deal = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_ROOM_BITS, _ROOM_MASK = 6, 63


def deal(cavern: Cavern, seed: int, has_bot: bool) -> Deal:
    scatter, rows, columns = cavern.scatter, cavern.setup.rows, cavern.setup.columns
    if scatter is None:
        return _NO_DEAL
    count = 1 + scatter.pits + scatter.maelstroms + scatter.amaroks
    corner = 0b11 | 0b11 << columns
    draws = 0
    while True:
        used, placed, packed = corner, 0, 0
        while placed < count:
            # Written without a branch, because the processor cannot guess this one.
            room = draw(seed, draws, rows * columns)
            is_free = ~used >> room & 1
            used |= 1 << room
            packed |= is_free * room << placed * _ROOM_BITS
            placed += is_free
            draws += 1
        fountain = packed & _ROOM_MASK
        if _has_safe_way(fountain, used ^ corner ^ 1 << fountain, rows, columns):
            return _unpacked(packed)


def _unpacked(packed: int) -> Deal:
    rooms = _NO_DEAL
    for index in range(len(rooms)):
        rooms = replaced(rooms, index, packed >> index * _ROOM_BITS & _ROOM_MASK)
    return rooms


def _has_safe_way(goal: int, hazards: int, rows: int, columns: int) -> bool:
    """Spread from the entrance, a step in every direction at once."""
    has_south, has_east = _with_south_and_east(rows, columns)
    reached, before = 1, 0
    while reached != before and not reached >> goal & 1:
        before = reached
        reached |= (_stepped(reached, 1, has_east) | _stepped(reached, columns, has_south)) & ~hazards
    return reached >> goal & 1 == 1


def _with_south_and_east(rows: int, columns: int) -> tuple[int, int]:
    """The rooms that have a neighbour to the south, and those that have one to the east."""
    has_east = 0
    for row in range(rows):
        has_east |= (1 << columns - 1) - 1 << row * columns
    return (1 << (rows - 1) * columns) - 1, has_east


def _stepped(rooms: int, step: int, has_next: int) -> int:
    """The rooms that lie a step before or after these."""
    return (rooms & has_next) << step | rooms >> step & has_next


def _around(rooms: int, rows: int, columns: int) -> int:
    has_south, has_east = _with_south_and_east(rows, columns)
    wide = rooms | _stepped(rooms, 1, has_east)
    return wide | _stepped(wide, columns, has_south)


def set_up(cavern: Cavern, deal: Deal) -> Setup:
    scatter, empty = cavern.scatter, cavern.setup
    if scatter is None:
        return empty
    maelstroms_begin = 1 + scatter.pits
    amaroks_begin = maelstroms_begin + scatter.maelstroms
    pits = _room_set(deal, 1, maelstroms_begin)
    return evolve(
        empty,
        fountain=Position(deal[0] // empty.columns, deal[0] % empty.columns),
        pits=empty.pits.with_first(pits),
        drafts=empty.drafts.with_first(_around(pits, empty.rows, empty.columns)),
        pit_count=scatter.pits,
        maelstroms=_in_reading_order(_room_set(deal, maelstroms_begin, amaroks_begin), empty.columns),
        amaroks=_in_reading_order(_room_set(deal, amaroks_begin, amaroks_begin + scatter.amaroks), empty.columns),
    )


def _room_set(deal: Deal, begin: int, end: int) -> int:
    rooms = 0
    for index in range(begin, end):
        rooms |= 1 << (deal[index] & _ROOM_MASK)
    return rooms


def _in_reading_order(rooms: int, columns: int) -> Monsters:
    monsters = Monsters()
    while rooms:
        room = lowest_bit(rooms)
        monsters = monsters.with_another(Position(room // columns, room % columns))
        rooms ^= 1 << room
    return monsters


def has_chance(cavern: Cavern, has_bot: bool) -> bool:
    return cavern.scatter is not None
