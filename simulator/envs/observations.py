"""A reply as a vector of numbers. It is made from the reply alone, so it can tell no more than the text does."""

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from simulator.core.maptext import LARGEST_NUMBER
from simulator.games.dungeon import rules as dungeon
from simulator.games.dungeon.board import MAX_GOLD, SIGHT_SIDE, TILE_CHARS
from simulator.games.dungeon.text import PLAYER_CHARS, lines
from simulator.games.fountain import replies as fountain
from simulator.games.fountain.cavern import MAX_SIDE
from simulator.games.fountain.hazards import MAX_MONSTERS

Observation = NDArray[np.int32]

_SEEN = TILE_CHARS + PLAYER_CHARS  # numbered from 1, since 0 is "not looked"


def _box(highest: list[int]) -> Box:
    return Box(0, np.array(highest, np.int32), dtype=np.int32)


def dungeon_space() -> Box:
    return _box([max(dungeon.Answer), MAX_GOLD, *[len(_SEEN)] * SIGHT_SIDE**2])


def observe_dungeon(reply: dungeon.Reply) -> Observation:
    tiles = [_SEEN.index(char) + 1 for char in "".join(lines(reply))] if reply.sight else [0] * SIGHT_SIDE**2
    return np.array([reply.answer, reply.gold, *tiles], np.int32)


def fountain_space() -> Box:
    room = [MAX_SIDE - 1, MAX_SIDE - 1, 1, 1, 1, 1, 1, 1, LARGEST_NUMBER]
    survey = [MAX_SIDE, MAX_SIDE, MAX_SIDE**2, MAX_MONSTERS, MAX_MONSTERS]
    return _box([max(fountain.Result), MAX_MONSTERS, *room, *survey])


def observe_fountain(reply: fountain.Reply) -> Observation:
    numbers = np.zeros(16, np.int32)
    numbers[:2] = reply.result, reply.sweeps
    if room := reply.room:
        senses = (room.light, room.dripping, room.rushing, room.draft, room.roar, room.smell)
        numbers[2:11] = room.at.row, room.at.column, *senses, room.arrows or 0
    if survey := reply.survey:
        numbers[11:] = survey.rows, survey.columns, survey.pits, survey.maelstroms, survey.amaroks
    return numbers
