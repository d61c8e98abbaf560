"""What the environments share: a match for each episode, actions as commands, and replies as observations."""

from collections.abc import Callable
from functools import lru_cache
from os import fspath
from typing import Any

import numpy as np

from simulator.api import AnyPath, plain, save_replay
from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import BOT
from simulator.core.registry import find_game
from simulator.core.result import TIMED_OUT, UNDECIDED
from simulator.envs.observations import Observation
from simulator.match.match import Match
from simulator.match.seats import Seats, config_of
from simulator.match.session import Session
from simulator.players.specs import Nobody, PlayerSpec
from simulator.storage.maps import read_map

AGENT = PlayerSpec("agent")
CACHED_REPLIES = 4096


@lru_cache(CACHED_REPLIES)
def _heard(observe: Callable[[Any], Observation], game: str, reply: Any) -> tuple[Observation, tuple[str, ...]]:
    return observe(reply), tuple(find_game(game).lines(reply))


class Episodes:
    def __init__(
        self,
        game: str,
        observe: Callable[[Any], Observation],
        map: AnyPath | None,
        win: int | None,
        specs: tuple[PlayerSpec, PlayerSpec],
        max_turns: int,
    ) -> None:
        self.game = find_game(game)
        self.commands = tuple(self.game.vocabulary.commands)
        self._map = read_map(self.game, None if map is None else fspath(map), plain(win)).map
        self._has_bot = not isinstance(specs[BOT], Nobody)
        self._config = config_of(game, specs, plain(max_turns))
        self._observe = observe
        self._session: Session | None = None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise InputError("there is no episode yet; call reset first")
        return self._session

    @property
    def match(self) -> Match:
        return self.session.match

    def begin(self, seed: int | None, random: np.random.Generator, seats: Seats) -> Match:
        """A given seed is the match's own, so `play --seed` has the same set-up."""
        seed = int(random.integers(limits.SEEDS)) if seed is None else int(seed) % limits.SEEDS
        setup = self.game.draw_setup(self._map, seed, self._has_bot)
        self._session = Session(Match.begin(self.game, setup, seed, self._config), seats)
        return self.match

    def command(self, action: Any) -> str:
        if action not in range(len(self.commands)):
            raise InputError(f"an action is a whole number from 0 to {len(self.commands) - 1}, not {action!r}")
        return self.commands[int(action)]

    def has_given_up(self, seat: int) -> bool:
        """A bot can leave the dungeon, and the human then plays on alone."""
        return seat == BOT and not self.match.timeline.state.bot.is_inside  # type: ignore[attr-defined]

    def heard(self, reply: Any) -> tuple[Observation, dict[str, Any]]:
        """An observation and its info."""
        observation, lines = _heard(self._observe, self.game.name, reply)
        return observation.copy(), {"lines": lines}

    def result(self, seat: int) -> tuple[float, bool, bool]:
        """The reward, whether the rules ended the game, and whether the turn limit did."""
        result = self.match.result
        if self.has_given_up(seat):
            return -1.0, True, False
        return float(result.score(seat)), result not in (UNDECIDED, TIMED_OUT), result == TIMED_OUT

    def save(self, path: AnyPath, force: bool) -> None:
        save_replay(self.match, path, force)
