"""The Fountain of Objects: find it in the dark, enable it, and return to the entrance."""

from enum import IntEnum

from attrs import evolve, frozen

from simulator.core.game import HUMAN
from simulator.core.grid import Direction, Position
from simulator.games.fountain.hazards import ALL_MONSTERS, NO_MONSTERS, Monsters, MonsterSet
from simulator.games.fountain.replies import Outcome, Reply, Result, Room, Survey
from simulator.games.fountain.setup import Setup


class Kind(IntEnum):
    MOVE = 0
    SHOOT = 1
    ENABLE = 2
    DISABLE = 3
    QUIT = 4
    INVALID = 5


@frozen
class Event:
    kind: Kind
    direction: Direction = Direction.NORTH

    @property
    def code(self) -> int:
        return self.kind * 4 + self.direction


@frozen
class State:
    at: Position
    flowing: bool
    arrows: int
    maelstroms: Monsters
    amaroks: Monsters
    outcome: Outcome

    @property
    def seat(self) -> int:
        return HUMAN


def start(setup: Setup) -> State:
    return State(setup.entrance, False, setup.arrows, setup.maelstroms, setup.amaroks, Outcome.PLAYING)


def opening(setup: Setup, state: State) -> Reply:
    survey = Survey(setup.rows, setup.columns, setup.pit_count, setup.maelstroms.count, setup.amaroks.count)
    return Reply(Result.NOTHING, 0, Outcome.PLAYING, sense(setup, state), survey)


def reduce(setup: Setup, state: State, event: Event) -> tuple[State, Reply]:
    result, sweeps = Result.NOTHING, 0
    if not state.outcome:
        match event.kind:
            case Kind.MOVE:
                state, result, sweeps = move(setup, state, event.direction)
            case Kind.SHOOT:
                state, result = shoot(state, state.at.toward(event.direction))
            case Kind.ENABLE | Kind.DISABLE:
                state, result = work_fountain(setup, state, event.kind == Kind.ENABLE)
            case Kind.QUIT:
                state = evolve(state, outcome=Outcome.QUIT)
            case _:
                result = Result.INVALID
    return state, Reply(result, sweeps, state.outcome, None if state.outcome else sense(setup, state))


def move(setup: Setup, state: State, direction: Direction) -> tuple[State, Result, int]:
    """At a wall the player stays in its room, and any maelstrom that shares the room lets it be."""
    ahead = state.at.toward(direction)
    room = nearest_room(ahead.row, ahead.column, setup.rows, setup.columns)
    is_blocked = room == state.at
    after, sweeps = enter(setup, state, room, ALL_MONSTERS if is_blocked else NO_MONSTERS)
    return after, Result.WALL if is_blocked else Result.NOTHING, sweeps


def enter(setup: Setup, state: State, room: Position, have_acted: MonsterSet) -> tuple[State, int]:
    """Enter a room, and every room that maelstroms sweep the player on to. Also gives the number of sweeps."""
    maelstroms, sweeps = state.maelstroms, 0
    while True:
        number = maelstroms.first_in(room, have_acted)
        if setup.has_pit(room):
            outcome = Outcome.PIT
        elif state.amaroks.any_in(room):
            outcome = Outcome.AMAROK
        elif number >= 0:
            maelstroms = maelstroms.moved(number, maelstrom_after_sweep(room, setup.rows, setup.columns))
            room = player_after_sweep(room, setup.rows, setup.columns)
            have_acted = have_acted.including(number)
            sweeps += 1
            continue
        else:
            outcome = Outcome.WON if state.flowing and room == setup.entrance else Outcome.PLAYING
        return State(room, state.flowing, state.arrows, maelstroms, state.amaroks, outcome), sweeps


def player_after_sweep(room: Position, rows: int, columns: int) -> Position:
    """One room north and two east."""
    return nearest_room(room.row - 1, room.column + 2, rows, columns)


def maelstrom_after_sweep(room: Position, rows: int, columns: int) -> Position:
    """One room south and two west."""
    return nearest_room(room.row + 1, room.column - 2, rows, columns)


def nearest_room(row: int, column: int, rows: int, columns: int) -> Position:
    """Stop at the edge, on each axis."""
    return Position(min(max(row, 0), rows - 1), min(max(column, 0), columns - 1))


def shoot(state: State, room: Position) -> tuple[State, Result]:
    if state.arrows == 0:
        return state, Result.NO_ARROWS
    if state.maelstroms.any_in(room):
        result = Result.KILLED_BOTH if state.amaroks.any_in(room) else Result.KILLED_MAELSTROM
    else:
        result = Result.KILLED_AMAROK if state.amaroks.any_in(room) else Result.MISSED
    maelstroms, amaroks = state.maelstroms.killed_in(room), state.amaroks.killed_in(room)
    return evolve(state, arrows=state.arrows - 1, maelstroms=maelstroms, amaroks=amaroks), result


def work_fountain(setup: Setup, state: State, enable: bool) -> tuple[State, Result]:
    if state.at != setup.fountain:
        return state, Result.NO_FOUNTAIN
    if state.flowing == enable:
        return state, Result.ALREADY_ENABLED if enable else Result.ALREADY_DISABLED
    return evolve(state, flowing=enable), Result.ENABLED if enable else Result.DISABLED


def sense(setup: Setup, state: State) -> Room:
    at = state.at
    by_fountain = at == setup.fountain
    return Room(
        at=at,
        light=at == setup.entrance,
        dripping=by_fountain and not state.flowing,
        rushing=by_fountain and state.flowing,
        draft=setup.has_pit_around(at),
        roar=state.maelstroms.any_around(at),
        smell=state.amaroks.any_around(at),
        arrows=state.arrows if setup.arrows else None,
    )
