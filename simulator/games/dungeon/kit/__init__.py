"""What a dungeon bot is built from. All of it is fed by replies alone, and all of it compiles."""

from simulator.core.chance import draw
from simulator.core.grid import DIRECTIONS, Direction, Position
from simulator.games.dungeon.board import Tile
from simulator.games.dungeon.commands import GOLD, HELLO, LOOK, MOVES, PICKUP, QUIT
from simulator.games.dungeon.kit.cells import (
    FAR,
    NOWHERE,
    START,
    ahead,
    are_in_sight,
    beside,
    neighbours,
    position_of,
    shifted,
    steps_between,
)
from simulator.games.dungeon.kit.gold_seeker import GoldSeeker
from simulator.games.dungeon.kit.memory import UNKNOWN
from simulator.games.dungeon.kit.navigator import NO_ZONE, AvoidZone, Navigator
from simulator.games.dungeon.rules import Answer, Event, Kind, Reply
from simulator.games.dungeon.sight import Sight

__all__ = [
    "DIRECTIONS",
    "FAR",
    "GOLD",
    "HELLO",
    "LOOK",
    "MOVES",
    "NOWHERE",
    "NO_ZONE",
    "PICKUP",
    "QUIT",
    "START",
    "UNKNOWN",
    "Answer",
    "AvoidZone",
    "Direction",
    "Event",
    "GoldSeeker",
    "Kind",
    "Navigator",
    "Position",
    "Reply",
    "Sight",
    "Tile",
    "ahead",
    "are_in_sight",
    "beside",
    "draw",
    "neighbours",
    "position_of",
    "shifted",
    "steps_between",
]
