"""What a dungeon bot is built from. All of it is fed by replies alone, and all of it compiles."""

from simulator.core.chance import draw
from simulator.core.grid import DIRECTIONS, Direction, Position
from simulator.games.dungeon.board import Tile
from simulator.games.dungeon.commands import GOLD, HELLO, LOOK, MOVES, PICKUP, QUIT
from simulator.games.dungeon.rules import Answer, Event, Kind, Reply
from simulator.games.dungeon.sight import Sight

__all__ = [
    "DIRECTIONS",
    "GOLD",
    "HELLO",
    "LOOK",
    "MOVES",
    "PICKUP",
    "QUIT",
    "Answer",
    "Direction",
    "Event",
    "Kind",
    "Position",
    "Reply",
    "Sight",
    "Tile",
    "draw",
]
