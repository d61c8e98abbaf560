"""All that the cavern tells its player, as typed values. They hold nothing that their text does not."""

from enum import IntEnum

from attrs import frozen

from simulator.core.grid import Position


class Outcome(IntEnum):
    PLAYING = 0
    WON = 1
    PIT = 2
    AMAROK = 3
    QUIT = 4


class Result(IntEnum):
    NOTHING = 0
    WALL = 1
    ENABLED = 2
    ALREADY_ENABLED = 3
    DISABLED = 4
    ALREADY_DISABLED = 5
    NO_FOUNTAIN = 6
    NO_ARROWS = 7
    MISSED = 8
    KILLED_MAELSTROM = 9
    KILLED_AMAROK = 10
    KILLED_BOTH = 11
    INVALID = 12


@frozen
class Room:
    at: Position
    light: bool  # the entrance
    dripping: bool  # the Fountain, disabled
    rushing: bool  # the Fountain, enabled
    draft: bool  # a pit is near
    roar: bool  # a maelstrom is near
    smell: bool  # an amarok is near
    arrows: int | None  # None if the game began without any


@frozen
class Survey:
    rows: int
    columns: int
    pits: int
    maelstroms: int
    amaroks: int


@frozen
class Reply:
    result: Result
    sweeps: int  # how many maelstroms swept the player away
    outcome: Outcome
    room: Room | None  # None once the game is over
    survey: Survey | None = None  # only in the opening
