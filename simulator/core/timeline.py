"""One line of play: a set-up and its commands give every state and every reply."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from simulator.core.errors import InputError, quoted
from simulator.core.game import AnyGame, GameState
from simulator.core.persistent import PersistentList, Value
from simulator.core.vocabulary import Coded

CHECKPOINT_TURNS = 256


class Move(NamedTuple):
    seat: int
    command: str
    note: str | None


_shared_move = lru_cache(1024)(Move)  # a long game repeats a few moves


class Step(Value, frozen=True):
    """One turn, folded."""

    turn: int
    seat: int
    command: str
    note: str | None
    event: Coded
    reply: object
    before: GameState
    after: GameState
    opens_other_seat: bool  # the other seat's first turn comes next


class Timeline(Value, frozen=True):
    """It keeps the moves, and a state every so often, so that any turn is quick to reach."""

    game: AnyGame
    setup: Any
    state: GameState
    turns: int
    moves: PersistentList[Move]
    checkpoints: tuple[GameState, ...]
    first_handover: int | None = None  # the turn after which the second seat first moves
    latest: Step | None = None  # the step that `play` has just made

    @classmethod
    def begin(cls, game: AnyGame, setup: object) -> Timeline:
        state = game.start(setup)
        return cls(game, setup, state, 0, PersistentList(), (state,))

    def play(self, command: str, note: str | None = None) -> Timeline:
        """With one more command, spelt as the log spells it."""
        if self.state.outcome:
            raise InputError(f"the game ended at turn {self.turns}")
        move = _shared_move(self.state.seat, command, note)
        step = self._fold(self.turns + 1, self.state, move)
        checkpoints = self.checkpoints if step.turn % CHECKPOINT_TURNS else (*self.checkpoints, step.after)
        handover = step.turn if step.opens_other_seat else self.first_handover
        moves = self.moves.appended(move)
        return Timeline(self.game, self.setup, step.after, step.turn, moves, checkpoints, handover, step)

    def rewound(self, turn: int) -> Timeline:
        """As it was after `turn`."""
        state, checkpoints = self.state_at(turn), self.checkpoints[: turn // CHECKPOINT_TURNS + 1]
        handover = self.first_handover if (self.first_handover or 0) <= turn else None
        return Timeline(self.game, self.setup, state, turn, self.moves.cut(turn), checkpoints, handover)

    def last_turn_of(self, seat: int) -> int:
        """The number of the seat's latest turn, or 0 if it has had none."""
        return next((turn for turn in range(self.turns, 0, -1) if self.moves[turn - 1].seat == seat), 0)

    def turns_of(self, seat: int) -> int:
        return sum(move.seat == seat for move in self.moves)

    def opening_turn(self, seat: int) -> int | None:
        """A seat gets its opening just before its first turn. None if that has not come."""
        return 0 if seat == self.checkpoints[0].seat else self.first_handover

    def opening_after(self, turn: int) -> object:
        """The opening of the seat that moves next."""
        return self.game.opening(self.setup, self.state_at(turn))

    def state_at(self, turn: int) -> GameState:
        """The state after `turn`. Turn 0 is the start."""
        if type(turn) is not int or not 0 <= turn <= self.turns:
            raise InputError(f"there is no turn {quoted(turn)}; this game has turns 0 to {self.turns}")
        if turn == self.turns:
            return self.state
        state = self.checkpoints[turn // CHECKPOINT_TURNS]
        for index in range(turn - turn % CHECKPOINT_TURNS, turn):
            state, _ = self.game.reduce(self.setup, state, self.game.vocabulary.event(self.moves[index].command))
        return state

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        """Fold the turns from `after` + 1 to `until` again."""
        state = self.state_at(after)
        for index in range(after, self.turns if until is None else until):
            step = self._fold(index + 1, state, self.moves[index])
            state = step.after
            yield step

    def _fold(self, turn: int, before: GameState, move: Move) -> Step:
        seat, command, note = move
        event = self.game.vocabulary.event(command)
        after, reply = self.game.reduce(self.setup, before, event)
        opens = turn == (self.first_handover or turn) and after.seat != seat and not after.outcome
        return Step(turn, seat, command, note, event, reply, before, after, opens)
