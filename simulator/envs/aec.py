"""The dungeon for PettingZoo: an agent in each seat."""

from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete
from pettingzoo import AECEnv

from simulator.api import AnyPath
from simulator.core import limits
from simulator.core.game import SEATS
from simulator.envs.episodes import AGENT, Episodes
from simulator.envs.observations import Observation, dungeon_space, observe_dungeon


class DungeonAEC(AECEnv):  # type: ignore[misc]
    """An agent observes the reply to its own last command."""

    metadata: ClassVar[dict[str, Any]] = {"name": "dungeon_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        map: AnyPath | None = None,
        win: int | None = None,
        max_turns: int = limits.DEFAULT_TURNS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._episodes = Episodes("dungeon", observe_dungeon, map, win, (AGENT, AGENT), max_turns)
        self.commands = self._episodes.commands
        self.possible_agents = list(SEATS)
        self.observation_spaces = {agent: dungeon_space() for agent in SEATS}
        self.action_spaces = {agent: Discrete(len(self.commands)) for agent in SEATS}
        self.render_mode = render_mode
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        timeline = self._episodes.begin(seed, self._random, {}).timeline
        self.agents = list(SEATS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(SEATS, 0.0), dict.fromkeys(SEATS, 0.0)
        self.terminations, self.truncations = dict.fromkeys(SEATS, False), dict.fromkeys(SEATS, False)
        self._observations: dict[str, Observation] = {}
        self.infos: dict[str, dict[str, Any]] = {}
        for agent in SEATS:
            self._observations[agent], self.infos[agent] = self._episodes.heard(timeline.opening_after(0))
        self.agent_selection, self._skip_agent_selection = SEATS[timeline.state.seat], None

    def observe(self, agent: str) -> Observation:
        return self._observations[agent].copy()

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        step = self._episodes.session.send(self._episodes.command(action))
        match = self._episodes.match
        assert step is not None
        self._observations[mover], self.infos[mover] = self._episodes.heard(step.reply)
        self._cumulative_rewards[mover] = 0.0
        self._clear_rewards()
        self.agent_selection = SEATS[step.after.seat]
        if match.is_over:
            for agent in self.agents:
                result = self._episodes.result(SEATS.index(agent))
                self.rewards[agent], self.terminations[agent], self.truncations[agent] = result
                self.infos[agent]["outcome"] = match.ending.name
        if self._episodes.has_given_up(step.seat):
            self.rewards[mover], self.terminations[mover], self.truncations[mover] = self._episodes.result(step.seat)
            self._deads_step_first()
        self._accumulate_rewards()

    def render(self) -> str | None:
        return (
            "\n".join(self.infos[self.agent_selection]["lines"]) if self.render_mode == "ansi" and self.agents else None
        )

    def close(self) -> None:
        """Nothing is held open."""

    def save_replay(self, path: AnyPath, force: bool = False) -> None:
        """Write the latest episode, finished or not, as an ordinary replay."""
        self._episodes.save(path, force)
