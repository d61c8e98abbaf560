"""The fold: a set-up and its commands give every state and every reply."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from simulator.core.errors import InputError
from simulator.core.game import SEATS, AnyGame, Ending, Json

CHECKPOINT_TURNS = 256


@frozen
class Step:
    """One turn, folded."""

    turn: int
    seat: int
    command: str
    event: Any
    reply: Any
    before: Any
    after: Any


class Timeline:
    """One line of play. It keeps the commands and a state every so often, so that any turn is quick to reach."""

    def __init__(self, game: AnyGame, setup: Any) -> None:
        self.game = game
        self.setup = setup
        self.state = game.start(setup)
        self.opening = game.opening(setup, self.state)
        self.commands: list[str] = []
        self._seats = bytearray()
        self._checkpoints = [self.state]

    @property
    def turns(self) -> int:
        return len(self.commands)

    @property
    def ending(self) -> Ending | None:
        """How the rules ended the game, if they did."""
        return self.game.endings.get(self.state.outcome)

    def play(self, command: str) -> Step:
        """Append a command, spelt as the log spells it."""
        if self.state.outcome:
            raise InputError(f"the game ended at turn {self.turns}")
        step = self._fold(len(self.commands) + 1, self.state, command)
        self.state = step.after
        self.commands.append(command)
        self._seats.append(step.seat)
        if step.turn % CHECKPOINT_TURNS == 0:
            self._checkpoints.append(step.after)
        return step

    def rewind(self, turn: int) -> None:
        """Go back to the state after `turn`, and forget what came later."""
        self.state = self.state_at(turn)
        del self.commands[turn:], self._seats[turn:], self._checkpoints[turn // CHECKPOINT_TURNS + 1 :]

    def last_turn_of(self, seat: int) -> int:
        """The number of the seat's latest turn, or 0 if it has had none."""
        return self._seats.rfind(seat) + 1

    def state_at(self, turn: int) -> Any:
        """The state after `turn`. Turn 0 is the start."""
        if not isinstance(turn, int) or not 0 <= turn <= self.turns:
            raise InputError(f"there is no turn {turn!r}; this game has turns 0 to {self.turns}")
        checkpoint = turn // CHECKPOINT_TURNS
        state = self._checkpoints[checkpoint]
        for command in self.commands[checkpoint * CHECKPOINT_TURNS : turn]:
            state, _ = self.game.reduce(self.setup, state, self.game.vocabulary.event(command))
        return state

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        """Fold the turns from `after` + 1 to `until` again."""
        state = self.state_at(after)
        for index in range(after, self.turns if until is None else until):
            step = self._fold(index + 1, state, self.commands[index])
            state = step.after
            yield step

    def record(self, step: Step) -> Json:
        """What a replay says of a turn."""
        game = self.game
        changes = game.changes(self.setup, step.before, step.after)
        if step.after.outcome:
            changes["outcome"] = game.endings[step.after.outcome].name
        reply = list(game.lines(step.reply))
        return {"turn": step.turn, "by": SEATS[step.seat], "command": step.command, "reply": reply, "changes": changes}

    def _fold(self, turn: int, before: Any, command: str) -> Step:
        event = self.game.vocabulary.event(command)
        after, reply = self.game.reduce(self.setup, before, event)
        return Step(turn, before.seat, command, event, reply, before, after)
