"""Turns a policy into a player."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from simulator.core.errors import InputError
from simulator.core.registry import find_game
from simulator.envs.options import check_action
from simulator.match.loop import samples_of
from simulator.match.observing import Mask, Observation, Observer


class PolicyPlayer:
    """A subclass that defines `choose` is a player for any command, and an `opponent` for any environment."""

    game: ClassVar[str] = "dungeon"
    observation: ClassVar[str] = "reply"
    compiles: ClassVar[bool] = False
    random = np.random.default_rng()  # in a match, a generator of the player's own seed

    def choose(self, observations: Observation, masks: Mask) -> ArrayLike:
        """An action for each row. An environment asks for all its games at once."""
        raise NotImplementedError

    def begin(self, seed: int, opening: object) -> None:
        self.check_opening(opening)
        self._observer, self._seed, self._turns = Observer(find_game(self.game), self.observation), seed, 0
        self._observer.begin(opening)

    def act(self) -> Any:
        events = list(find_game(self.game).vocabulary.commands.values())
        self.seed_for_turn(self._seed, self._turns)
        return events[check_action(np.asarray(self.choose(*self._observer.arrays())).ravel()[0], len(events))]

    def hear(self, event: object, reply: object) -> None:
        self._observer.hear(event, reply)
        self._turns += 1

    def check_opening(self, opening: object) -> None:
        if type(opening) is not type(samples_of(find_game(self.game))[2]):
            raise InputError(f"{type(self).__name__} is a policy for {self.game}, which is not this game")

    def seed_for_turn(self, seed: int, own_turns: int) -> None:
        """Afresh at each turn, so that an undo gives the same answer."""
        self.random = np.random.default_rng([seed, own_turns])
