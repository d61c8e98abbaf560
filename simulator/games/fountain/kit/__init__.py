"""What a cavern bot is built from. All of it is fed by replies alone, and all of it compiles."""

from simulator.core.chance import draw
from simulator.core.grid import DIRECTIONS, Direction, Position
from simulator.games.fountain.commands import DISABLE, ENABLE, MOVES, QUIT, SHOTS
from simulator.games.fountain.replies import Outcome, Reply, Result, Room, Survey
from simulator.games.fountain.rules import Event, Kind

__all__ = [
    "DIRECTIONS",
    "DISABLE",
    "ENABLE",
    "MOVES",
    "QUIT",
    "SHOTS",
    "Direction",
    "Event",
    "Kind",
    "Outcome",
    "Position",
    "Reply",
    "Result",
    "Room",
    "Survey",
    "draw",
]
