"""Dungeon of Doom: gather enough gold and leave by an exit before the bot catches you."""

from enum import IntEnum

from attrs import evolve, frozen

from simulator.core.game import BOT, HUMAN
from simulator.core.grid import Direction, Position
from simulator.games.dungeon.board import Board, TakenGold, Tile
from simulator.games.dungeon.sight import Sight, look


class Kind(IntEnum):
    MOVE = 0
    LOOK = 1
    HELLO = 2
    GOLD = 3
    PICKUP = 4
    QUIT = 5
    INVALID = 6


@frozen
class Event:
    kind: Kind
    direction: Direction = Direction.NORTH

    @property
    def code(self) -> int:
        return self.kind * 4 + self.direction


class Answer(IntEnum):
    NOTHING = 0
    SUCCESS = 1
    FAIL = 2
    SIGHT = 3
    GOLD_TO_WIN = 4
    GOLD_OWNED = 5
    PICKED_UP = 6
    NO_GOLD_HERE = 7
    WIN = 8
    LOSE = 9
    INVALID = 10


@frozen
class Reply:
    answer: Answer
    gold: int = 0
    sight: Sight | None = None


class Outcome(IntEnum):
    PLAYING = 0
    WON = 1
    QUIT = 2
    CAUGHT = 3
    LOOTED = 4


@frozen
class Setup:
    board: Board
    human: Position
    bot: Position  # `OUTSIDE` in a game without a bot


@frozen
class Player:
    at: Position
    gold: int

    @property
    def is_inside(self) -> bool:
        return self.at.row >= 0


@frozen
class State:
    """The rules are the same for both seats, so the state holds who moves and who waits."""

    seat: int
    mover: Player
    rival: Player
    taken: TakenGold
    outcome: Outcome

    @property
    def human(self) -> Player:
        return self.mover if self.seat == HUMAN else self.rival

    @property
    def bot(self) -> Player:
        return self.mover if self.seat == BOT else self.rival


OUTSIDE = Position(-9, -9)  # out of everybody's reach and sight
SUCCESS, FAIL = Reply(Answer.SUCCESS), Reply(Answer.FAIL)


def start(setup: Setup) -> State:
    return State(HUMAN, Player(setup.human, 0), Player(setup.bot, 0), TakenGold(), Outcome.PLAYING)


def opening(setup: Setup, state: State) -> Reply:
    return Reply(Answer.NOTHING)


def reduce(setup: Setup, state: State, event: Event) -> tuple[State, Reply]:
    if state.outcome:
        return state, Reply(Answer.NOTHING)
    board, mover = setup.board, state.mover
    match event.kind:
        case Kind.MOVE:
            return move(board, state, event.direction)
        case Kind.PICKUP:
            return pick_up(board, state)
        case Kind.QUIT:
            return leave(board, state)
        case Kind.LOOK:
            reply = Reply(Answer.SIGHT, 0, look(board, state.taken, state.seat, mover.at, state.rival.at))
        case Kind.HELLO:
            reply = Reply(Answer.GOLD_TO_WIN, board.win)
        case Kind.GOLD:
            reply = Reply(Answer.GOLD_OWNED, mover.gold)
        case _:
            reply = Reply(Answer.INVALID)
    return end_turn(state, mover), reply


def move(board: Board, state: State, direction: Direction) -> tuple[State, Reply]:
    target = state.mover.at.toward(direction)
    if board.tile(target) == Tile.WALL:
        return end_turn(state, state.mover), FAIL
    after = end_turn(state, Player(target, state.mover.gold))
    return (evolve(after, outcome=Outcome.CAUGHT) if target == state.rival.at else after), SUCCESS


def pick_up(board: Board, state: State) -> tuple[State, Reply]:
    mover = state.mover
    number = board.gold_numbers[board.cell(mover.at)]
    if board.tile(mover.at) != Tile.GOLD or state.taken.holds(number):
        return end_turn(state, mover), Reply(Answer.NO_GOLD_HERE, mover.gold)
    richer = Player(mover.at, mover.gold + 1)
    return evolve(end_turn(state, richer), taken=state.taken.including(number)), Reply(Answer.PICKED_UP, richer.gold)


def leave(board: Board, state: State) -> tuple[State, Reply]:
    mover = state.mover
    if board.tile(mover.at) == Tile.EXIT and mover.gold >= board.win:
        return evolve(state, outcome=Outcome.WON if state.seat == HUMAN else Outcome.LOOTED), Reply(Answer.WIN)
    if state.seat == HUMAN:
        return evolve(state, outcome=Outcome.QUIT), Reply(Answer.LOSE)
    return end_turn(state, Player(OUTSIDE, mover.gold)), Reply(Answer.LOSE)


def end_turn(state: State, mover: Player) -> State:
    """The seats alternate. Without a bot the human has every turn."""
    if state.rival.is_inside:
        return State(1 - state.seat, state.rival, mover, state.taken, state.outcome)
    return State(state.seat, mover, state.rival, state.taken, state.outcome)
