"""The opponents that live outside the loop: a policy in this process, or an outside player for each game."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from attrs import define, field
from numpy.typing import NDArray

from simulator.batch.work.execution import Execution
from simulator.core.errors import InputError
from simulator.core.game import AnyGame
from simulator.envs.policy import PolicyPlayer
from simulator.envs.stepping import Episodes
from simulator.match.loop import SILENCE
from simulator.match.observing import ObservationRows, arrays_of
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
    def __init__(self, game: AnyGame, policy: PolicyPlayer, rows: ObservationRows) -> None:
        self._game, self._policy, self._rows = game, policy, rows

    def choose(self, waiting: Indexes) -> NDArray[Any]:
        observations, masks = arrays_of(self._game, self._rows)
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
            return SILENCE
        self._sent[index] = event
        return self._actions.get(event, len(self._actions))
