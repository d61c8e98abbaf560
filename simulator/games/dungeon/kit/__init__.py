"""What a dungeon bot is built from. All of it is fed by replies alone, and all of it compiles."""

from simulator.core.buffers import scratch
from simulator.core.chance import draw
from simulator.core.grid import DIRECTIONS, Direction, Position
from simulator.core.primitives import Floats, Ints, Longs, floats, ints, longs
from simulator.games.dungeon.board import Tile
from simulator.games.dungeon.commands import GOLD, HELLO, LOOK, MOVES, PICKUP, QUIT, as_event, as_text
from simulator.games.dungeon.kit.belief import TURNS_AHEAD, RivalBelief, RivalForecast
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
from simulator.games.dungeon.kit.distances import DistanceField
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
    "TURNS_AHEAD",
    "UNKNOWN",
    "Answer",
    "AvoidZone",
    "Direction",
    "DistanceField",
    "Event",
    "Floats",
    "GoldSeeker",
    "Ints",
    "Kind",
    "Longs",
    "Navigator",
    "Position",
    "Reply",
    "RivalBelief",
    "RivalForecast",
    "Sight",
    "Tile",
    "ahead",
    "are_in_sight",
    "as_event",
    "as_text",
    "beside",
    "draw",
    "floats",
    "ints",
    "longs",
    "neighbours",
    "position_of",
    "scratch",
    "shifted",
    "steps_between",
]
