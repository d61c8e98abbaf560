"""The opponents that live outside the loop: a policy in this process, or an outside player for each game."""

import warnings
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from attrs import define, field
from numpy.typing import NDArray

from simulator.batch.scenarios.plan import FIRST_MATCHES
from simulator.batch.work.execution import Execution
from simulator.core.errors import InputError
from simulator.core.game import SEATS, AnyGame
from simulator.envs.policy import PolicyPlayer
from simulator.envs.stepping import Episodes
from simulator.match.loop import SILENCE
from simulator.match.observing import arrays_of
from simulator.match.seats import ExternalSeat
from simulator.players.external import Forfeit

Indexes = NDArray[np.intp]


@define
class Unlogged:
    """What an outside player did in an episode that the codes of its events cannot hold."""

    invalid: list[str] = field(factory=list)
    forfeit: Forfeit | None = None


class Opponent(Protocol):
    def choose(self, waiting: Indexes) -> NDArray[Any]:
        """An action for each of these games."""

    def catch_up(self, outcomes: bytearray) -> None:
        """The loop has run."""

    def unlogged(self, index: int, episode: int) -> Unlogged: ...


class PolicyOpponent:
    """Its chance comes from the first of the games that wait, as it would in a match of its own."""

    def __init__(self, game: AnyGame, policy: PolicyPlayer, games: Sequence[Episodes], execution: Execution) -> None:
        self._policy, self._games, self._live = policy, games, execution.live
        self._arrays = arrays_of(game, games[0].opponent_relay.rows)

    def choose(self, waiting: Indexes) -> NDArray[Any]:
        (observations, masks), first = self._arrays, self._games[waiting[0]]
        self._policy.seed_for_turn(self._live(first.opponent_relay).seed, self._live(first.slot).turns // len(SEATS))
        actions = np.asarray(self._policy.choose(observations[waiting], masks[waiting]))
        is_whole = actions.shape == waiting.shape and actions.dtype.kind in "iu"
        if not is_whole or not 0 <= actions.min() <= actions.max() < masks.shape[1]:
            raise InputError(f"choose must give a whole number from 0 to {masks.shape[1] - 1} for each row")
        return actions

    def catch_up(self, outcomes: bytearray) -> None:
        pass

    def unlogged(self, index: int, episode: int) -> Unlogged:
        return Unlogged()


class ProcessOpponents:
    """Past the actions of the commands comes one for an invalid command."""

    def __init__(self, game: AnyGame, seats: Sequence[ExternalSeat], games: Sequence[Episodes], execution: Execution):
        self._seats, self._games, self._execution = seats, games, execution
        self._actions = {event: action for action, event in enumerate(game.vocabulary.commands.values())}
        self._replies = [execution.reader(each.opponent_relay, "reply") for each in games]
        self._playing: dict[int, int] = {}  # the episode that each has begun and not ended
        self._sent: dict[int, object] = {}  # events whose replies are yet to be heard
        self._unlogged: list[dict[int, Unlogged]] = [{} for _ in seats]  # by episode
        self._reported: set[str] = set()  # reasons to forfeit
        self._has_answered, self._forfeits = False, 0

    def choose(self, waiting: Indexes) -> NDArray[Any]:
        return np.array([self._act(index) for index in waiting.tolist()])

    def catch_up(self, outcomes: bytearray) -> None:
        while self._sent:
            index, event = self._sent.popitem()
            self._seats[index].player.hear(event, self._replies[index]())
        for index in [index for index in self._playing if outcomes[index]]:
            del self._playing[index]
            self._seats[index].player.end(self._execution.reader(self._games[index].slot, "result")())

    def unlogged(self, index: int, episode: int) -> Unlogged:
        return self._unlogged[index].get(episode, Unlogged())

    def _act(self, index: int) -> int:
        seat, live = self._seats[index], self._execution.live
        episode = live(self._games[index]).count
        if self._playing.get(index) != episode:
            seat.player.begin(live(self._games[index].opponent_relay).seed, self._replies[index]())
            self._playing[index] = episode
            self._unlogged[index] = {episode - 1: self.unlogged(index, episode - 1)}
        event = seat.player.act()
        self._unlogged[index][episode] = Unlogged(seat.player.invalid, seat.player.forfeit)
        if event is None:
            live(self._games[index].slot).forfeiter = seat.number
            self._report(seat.player.forfeit)
            return SILENCE
        self._sent[index], self._has_answered = event, True
        return self._actions.get(event, len(self._actions))

    def _report(self, forfeit: Forfeit | None) -> None:
        """The agent is paid for a forfeit, so a broken opponent would pass for a beaten one."""
        assert forfeit is not None
        self._forfeits += 1
        cause = f"it {forfeit.reason}\n{forfeit.details}".rstrip()
        if not self._has_answered and self._forfeits >= FIRST_MATCHES * len(self._seats):
            raise InputError(f"the opponent has not answered once in {self._forfeits} episodes: {cause}")
        if forfeit.reason not in self._reported:
            self._reported.add(forfeit.reason)
            warnings.warn(f"The opponent forfeited, which the agent gets as a win: {cause}", stacklevel=1)
