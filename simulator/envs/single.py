"""Gymnasium environments: the agent has one seat, and a built-in player may have the other."""

from collections import deque
from typing import Any, ClassVar

import gymnasium
from gymnasium.spaces import Box, Discrete

from simulator.api import AnyPath
from simulator.core import limits
from simulator.core.errors import InputError, choose
from simulator.core.game import BOT, HUMAN, SEATS
from simulator.core.registry import find_game
from simulator.envs import observations
from simulator.envs.episodes import AGENT, Episodes
from simulator.envs.observations import Observation
from simulator.match.seats import Seat
from simulator.players.external import ProcessOptions
from simulator.players.parsing import read_player
from simulator.players.specs import BuiltIn, Nobody, PlayerSpec, ScriptSpec


class _SeatEnv(gymnasium.Env[Observation, int]):
    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 4}  # type: ignore[misc]

    def __init__(self, episodes: Episodes, space: Box, seat: int, opponent: PlayerSpec, render_mode: str | None):
        self.commands = episodes.commands
        self.observation_space, self.action_space = space, Discrete(len(self.commands))  # type: ignore[assignment]
        self.render_mode = render_mode
        self._episodes, self._seat = episodes, seat
        player = opponent.make(episodes.game, 1 - seat, ProcessOptions())
        self._opponents = {1 - seat: Seat(1 - seat, player)} if player else {}
        self._lines: tuple[str, ...] = ()
        self._is_over = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        for seat in self._opponents.values():
            seat.is_up_to_date = False
        match = self._episodes.begin(seed, self.np_random, self._opponents)
        self._session, self._is_over = self._episodes.session, False
        deque(self._session.run(), maxlen=0)
        return self._hear(match.timeline.opening_after(0))

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        match, command = self._episodes.match, self._episodes.command(action)
        if self._is_over:
            raise InputError("the episode is over; call reset")
        # The human may have ended the game before an agent in the bot's seat had a turn.
        step = None if match.is_over else self._session.send(command)
        if not self._episodes.has_given_up(self._seat):
            deque(self._session.run(), maxlen=0)
        observation, info = self._hear(step.reply if step else match.timeline.opening_after(0))
        reward, terminated, truncated = self._episodes.result(self._seat)
        if terminated or truncated:
            info["outcome"], self._is_over = self._session.match.ending.name, True
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        return "\n".join(self._lines) if self.render_mode == "ansi" else None

    def save_replay(self, path: AnyPath, force: bool = False) -> None:
        """Write the latest episode, finished or not, as an ordinary replay."""
        self._episodes.save(path, force)

    def _hear(self, reply: Any) -> tuple[Observation, dict[str, Any]]:
        observation, info = self._episodes.heard(reply)
        self._lines = info["lines"]
        return observation, info


class DungeonEnv(_SeatEnv):
    def __init__(
        self,
        map: AnyPath | None = None,
        opponent: str | None = None,
        seat: str = "human",
        win: int | None = None,
        max_turns: int = limits.DEFAULT_TURNS,
        render_mode: str | None = None,
    ) -> None:
        number = SEATS.index(choose("seat", seat, SEATS))
        other = read_player(find_game("dungeon"), 1 - number, opponent)
        if not isinstance(other, BuiltIn | Nobody) and not (isinstance(other, ScriptSpec) and other.loops):
            raise InputError("an environment's opponent is a built-in player, a loop: or none")
        specs = (other, AGENT) if number == BOT else (AGENT, other)
        episodes = Episodes("dungeon", observations.observe_dungeon, map, win, specs, max_turns)
        super().__init__(episodes, observations.dungeon_space(), number, other, render_mode)


class FountainEnv(_SeatEnv):
    def __init__(
        self, map: AnyPath | None = None, max_turns: int = limits.DEFAULT_TURNS, render_mode: str | None = None
    ) -> None:
        episodes = Episodes("fountain", observations.observe_fountain, map, None, (AGENT, Nobody()), max_turns)
        super().__init__(episodes, observations.fountain_space(), HUMAN, Nobody(), render_mode)
