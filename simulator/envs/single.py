"""Gymnasium environments of one game: the agent has one seat, and any player may have the other."""

import weakref
from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
from gymnasium.spaces import Discrete

from simulator import arguments
from simulator.arguments import AnyPath
from simulator.core import limits
from simulator.core.errors import InputError, choose
from simulator.core.game import HUMAN, SEATS
from simulator.envs.games import AnyOpponent, Games
from simulator.envs.options import (
    RENDER_MODES,
    EnvOptions,
    check_action,
    check_reset_options,
    match_seed_of,
    read_env_options,
)
from simulator.envs.pictures import Renderer
from simulator.match.observing import Observation
from simulator.match.recording import replay_bytes
from simulator.storage.files import write_atomically


def seat_number(seat: str) -> int:
    return SEATS.index(choose("seat", arguments.text("seat", seat), SEATS))


class _SeatEnv(gymnasium.Env[Observation, int]):
    metadata: ClassVar[dict[str, Any]] = {"render_modes": RENDER_MODES, "render_fps": 4}  # type: ignore[misc]

    def __init__(self, options: EnvOptions, seat: int, opponent: AnyOpponent) -> None:
        self.commands, self.render_mode = options.commands, options.render_mode
        self.observation_space = options.observation_space()
        self.action_space = Discrete(len(self.commands))  # type: ignore[assignment]
        self._options, self._seat, self._renderer = options, seat, Renderer(options)
        self._games = Games(options, 1, seat, opponent, queued_seeds=1)
        self._read_reply, self._has_begun = self._games.reply_reader(0), False
        weakref.finalize(self, self._games.close)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        check_reset_options(options)
        super().reset(seed=seed)
        games, self._has_begun = self._games, True
        games.seeds[0], games.seeds_used[0] = match_seed_of(seed, self.np_random), 0
        games.restart(0)
        return games.observations[0].copy(), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        games = self._games
        if games.outcomes[0]:
            raise InputError(
                "the episode is over; call reset" if self._has_begun else "there is no episode yet; call reset first"
            )
        games.actions[0] = check_action(action, len(self.commands))
        games.play(self._seat, restarts=False)
        info, terminated, truncated = self._info(), games.terminated.item(), games.truncated.item()
        if terminated or truncated:
            info["outcome"] = self._options.game.outcomes[games.outcomes.item()].name
        return games.observations[0].copy(), games.rewards.item(), terminated, truncated, info

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return self._renderer.picture(self._games.match(0))
        return "\n".join(self._info()["lines"]) if self.render_mode else None

    def close(self) -> None:
        self._games.close()

    def save_replay(self, path: AnyPath, force: bool = False) -> None:
        """Write the latest episode, finished or not, as an ordinary replay."""
        write_atomically(
            arguments.path("path", path), replay_bytes(self._games.match(0)), arguments.flag("force", force)
        )

    def _info(self) -> dict[str, Any]:
        return {
            "lines": tuple(self._options.game.lines(self._read_reply())),
            "action_mask": self._games.masks[0].copy(),
        }


class DungeonEnv(_SeatEnv):
    def __init__(
        self,
        map: AnyPath | Sequence[AnyPath] | None = None,
        opponent: AnyOpponent = None,
        seat: str = "human",
        win: int | None = None,
        max_turns: int = limits.DEFAULT_TURNS,
        render_mode: str | None = None,
        **learning: Any,
    ) -> None:
        options = read_env_options("dungeon", map, max_turns, render_mode, win=win, **learning)
        super().__init__(options, seat_number(seat), opponent)


class FountainEnv(_SeatEnv):
    def __init__(
        self,
        map: AnyPath | Sequence[AnyPath] | None = None,
        max_turns: int = limits.DEFAULT_TURNS,
        render_mode: str | None = None,
        **learning: Any,
    ) -> None:
        super().__init__(read_env_options("fountain", map, max_turns, render_mode, **learning), HUMAN, None)
