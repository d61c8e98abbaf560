"""What a cavern bot is built from. All of it is fed by replies alone, and all of it compiles."""

from simulator.core.chance import draw
from simulator.core.grid import DIRECTIONS, Direction, Position
from simulator.core.primitives import Floats, Ints, Longs, floats, ints, longs
from simulator.games.fountain.commands import DISABLE, ENABLE, MOVES, QUIT, SHOTS, as_event, as_text
from simulator.games.fountain.kit.distances import FAR, DistanceField
from simulator.games.fountain.kit.memory import AMAROK, MAELSTROM, MONSTER, NOWHERE, PIT
from simulator.games.fountain.kit.navigator import Navigator
from simulator.games.fountain.kit.odds import CERTAIN, Odds
from simulator.games.fountain.replies import Outcome, Reply, Result, Room, Survey
from simulator.games.fountain.rules import Event, Kind

__all__ = [
    "AMAROK",
    "CERTAIN",
    "DIRECTIONS",
    "DISABLE",
    "ENABLE",
    "FAR",
    "MAELSTROM",
    "MONSTER",
    "MOVES",
    "NOWHERE",
    "PIT",
    "QUIT",
    "SHOTS",
    "Direction",
    "DistanceField",
    "Event",
    "Floats",
    "Ints",
    "Kind",
    "Longs",
    "Navigator",
    "Odds",
    "Outcome",
    "Position",
    "Reply",
    "Result",
    "Room",
    "Survey",
    "as_event",
    "as_text",
    "draw",
    "floats",
    "ints",
    "longs",
]
