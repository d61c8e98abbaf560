"""The unrecorded turn loop, which plays until a seat outside it must move. It is both interpreted and compiled."""

from collections.abc import Callable
from functools import cache
from typing import Any

from attrs import define, frozen

from simulator.core.chance import player_seed, private_seed
from simulator.core.game import NO_SEAT, AnyGame, GameState
from simulator.core.player import Player
from simulator.core.result import UNDECIDED, Result, result_of
from simulator.core.vocabulary import Coded

SILENCE = -1  # in place of an event's code
LOG_BLOCK = 64  # turns


@define
class Relay[Event: Coded, Reply]:
    """Sits in the loop for a player outside it. Whoever runs the loop reads `reply`, and answers by setting `code`."""

    events: tuple[Event, ...]  # by code
    reply: Reply
    code: int = SILENCE
    seed: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.code, self.seed, self.reply = SILENCE, seed, opening

    def act(self) -> Event | None:
        return None if self.code == SILENCE else self.events[self.code]

    def hear(self, event: Event, reply: Reply) -> None:
        self.code, self.reply = SILENCE, reply


@define
class Slot[Setup, State: GameState]:
    """A place for one match at a time. A set of seats has a bit for each."""

    players: tuple[Player, Player]
    relayed: int  # the seats that a `Relay` has
    private: int  # the seats whose seed must not give the match's away
    has_bot: bool
    max_turns: int  # read at every turn, so that setting it to 0 stops the match
    losers: bytes  # the game's
    log: bytearray  # a code for each turn, unless it is empty
    setup: Setup
    state: State

    log_start: int = 0
    log_gap: int = 0  # after each block of the log, where those of other slots lie
    seed: int = 0
    turns: int = 0
    opened: int = 0  # the seats that have had their opening
    mover: int = NO_SEAT  # the seat that the loop waits for
    forfeiter: int = NO_SEAT
    result: Result = UNDECIDED


AnySlot = Slot[Any, Any]


@frozen
class Loop:
    begin: Callable[[AnySlot, int, Any], None]  # takes the match's seed and its set-up
    advance: Callable[[AnySlot], bool]  # says whether the match is over
    # Takes the set-up, a state and the count of turns. Gives the next state and count, or the same for a silent player.
    take_turn: Callable[[Player, AnySlot, Any, Any, int], tuple[Any, int]]


def loop_of(game: AnyGame) -> Loop:
    start, opening, reduce = game.start, game.opening, game.reduce

    def begin(slot: AnySlot, seed: int, setup: object) -> None:
        slot.seed, slot.setup, slot.state = seed, setup, start(setup)
        slot.turns, slot.opened, slot.forfeiter = 0, 0, NO_SEAT

    def open_seat(player: Player, seed: int, setup: object, state: GameState) -> None:
        player.begin(seed, opening(setup, state))

    def take_turn(player: Player, slot: AnySlot, setup: object, state: GameState, turns: int) -> tuple[GameState, int]:
        event = player.act()
        if event is None:
            return state, turns
        after, reply = reduce(setup, state, event)
        player.hear(event, reply)
        if len(slot.log):
            slot.log[log_index(slot.log_start, slot.log_gap, turns)] = event.code
        return after, turns + 1

    def advance(slot: AnySlot) -> bool:
        players, setup, state, turns, opened = slot.players, slot.setup, slot.state, slot.turns, slot.opened
        while goes_on(slot, state, turns):
            if not opened >> state.seat & 1:
                opened |= 1 << state.seat
                open_seat(players[state.seat], seed_of(slot, state.seat), setup, state)
            before = turns
            state, turns = take_turn(players[state.seat], slot, setup, state, turns)
            if turns == before:
                break
        slot.state, slot.turns, slot.opened, slot.mover = state, turns, opened, state.seat
        judge(slot)
        return slot.result.outcome != UNDECIDED.outcome or not slot.relayed >> state.seat & 1

    return Loop(begin, advance, take_turn)


def goes_on(slot: AnySlot, state: GameState, turns: int) -> bool:
    return turns < slot.max_turns and not state.outcome


def judge(slot: AnySlot) -> None:
    slot.result = result_of(slot.losers, slot.has_bot, slot.state.outcome, slot.turns >= slot.max_turns, slot.forfeiter)


@cache
def samples_of(game: AnyGame) -> tuple[Any, Any, Any]:
    """A set-up, a state and a reply. They show the game's types, and fill the fields of the loop until it begins."""
    setup = game.first_setup
    return setup, game.start(setup), game.opening(setup, game.start(setup))


def log_index(start: int, gap: int, turn: int) -> int:
    return start + turn + turn // LOG_BLOCK * gap


def seed_of(slot: AnySlot, seat: int) -> int:
    return private_seed(slot.seed, seat) if slot.private >> seat & 1 else player_seed(slot.seed, seat)
