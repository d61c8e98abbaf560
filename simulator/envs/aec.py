"""The dungeon for PettingZoo: an agent in each seat."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete
from pettingzoo import AECEnv

from simulator import arguments
from simulator.arguments import AnyPath
from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import SEATS
from simulator.envs.games import AGENT
from simulator.envs.options import RENDER_MODES, check_action, check_reset_options, match_seed_of, read_env_options
from simulator.envs.pictures import Renderer
from simulator.envs.stepping import map_number
from simulator.games.dungeon.board import MAX_GOLD
from simulator.games.dungeon.observations import has_left, size_of, whole_state
from simulator.match.line_up import config_of
from simulator.match.match import Match, apply, played
from simulator.match.observing import Observation, Observer, ending_for
from simulator.match.recording import replay_bytes
from simulator.storage.files import write_atomically


class DungeonAEC(AECEnv):  # type: ignore[misc]
    """An agent observes only the replies to its own commands."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "dungeon_v0",
        "render_modes": [*RENDER_MODES, "human"],
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        map: AnyPath | Sequence[AnyPath] | None = None,
        win: int | None = None,
        max_turns: int = limits.DEFAULT_TURNS,
        render_mode: str | None = None,
        **learning: Any,
    ) -> None:
        super().__init__()
        options = self._options = read_env_options(
            "dungeon", map, max_turns, None if render_mode == "human" else render_mode, win=win, **learning
        )
        self.commands, self.render_mode, self.possible_agents = (
            options.commands,
            options.render_mode or render_mode,
            list(SEATS),
        )
        self.observation_spaces = {agent: options.observation_space() for agent in SEATS}
        self.action_spaces = {agent: Discrete(len(self.commands)) for agent in SEATS}
        self._size = size_of(options.maps)
        self.state_space = Box(0, MAX_GOLD, (self._size[0] * self._size[1] + 3,), np.int32)
        self._observers = {agent: Observer(options.game, options.observation) for agent in SEATS}
        self._random, self._renderer = np.random.default_rng(), Renderer(options)
        self._latest: Match | None = None

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        check_reset_options(options, known=["options"])  # which PettingZoo's own `api_test` sends
        if seed is not None:
            self._random = np.random.default_rng(seed)
        game, maps, seed = self._options.game, self._options.maps, match_seed_of(seed, self._random)
        setup = game.draw_setup(maps[map_number(seed, len(maps))], seed, has_bot=True)
        self._latest = Match.begin(game, setup, seed, config_of(game.name, (AGENT, AGENT), self._options.max_turns))
        self.agents = list(SEATS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(SEATS, 0.0), dict.fromkeys(SEATS, 0.0)
        self.terminations, self.truncations = dict.fromkeys(SEATS, False), dict.fromkeys(SEATS, False)
        self._observations: dict[str, Observation] = {}
        self.infos: dict[str, dict[str, Any]] = {}
        for agent, observer in self._observers.items():
            observer.begin(self._latest.timeline.opening_after(0))  # which tells neither seat anything
            self._show(agent)
        self.agent_selection, self._skip_agent_selection = SEATS[self._latest.timeline.state.seat], None

    def observe(self, agent: str) -> Observation:
        return self._observations[agent].copy()

    def step(self, action: int | None) -> None:
        before, mover = self._match, self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        match = self._latest = apply(before, played(self.commands[check_action(action, len(self.commands))]))
        step: Any = match.timeline.latest
        bonus, result = self._observers[mover].hear(step.event, step.reply), match.result
        self._show(mover)
        self._cumulative_rewards[mover] = 0.0
        self._clear_rewards()
        self.rewards[mover], self.agent_selection = bonus * self._options.is_shaped, SEATS[step.after.seat]
        is_out = has_left(step.after, step.seat)
        for agent in self.agents if match.is_over else [mover] if is_out else []:
            reward, is_terminated = ending_for(SEATS.index(agent), result, is_out and agent == mover)
            self.rewards[agent] += reward
            self.terminations[agent], self.truncations[agent] = is_terminated, not is_terminated
            self.infos[agent] |= {"outcome": match.ending.name} if match.is_over else {}
        if is_out:
            self._deads_step_first()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def state(self) -> Observation:
        """The whole truth, for a critic."""
        timeline: Any = self._match.timeline
        return np.array(whole_state(timeline.setup, timeline.state, *self._size), np.int32)

    def render(self) -> Any:
        """As text, the reply to the latest command."""
        if self.render_mode == "rgb_array":
            return self._renderer.picture(self._match)
        step = self._match.timeline.latest
        text = "\n".join(self._match.game.lines(step.reply) if step else ())
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""

    def save_replay(self, path: AnyPath, force: bool = False) -> None:
        """Write the latest episode, finished or not, as an ordinary replay."""
        write_atomically(arguments.path("path", path), replay_bytes(self._match), arguments.flag("force", force))

    @property
    def _match(self) -> Match:
        if self._latest is None:
            raise InputError("there is no episode yet; call reset first")
        return self._latest

    def _show(self, agent: str) -> None:
        observer = self._observers[agent]
        (self._observations[agent],), (mask,) = observer.arrays()
        self.infos[agent] = {"lines": tuple(self._options.game.lines(observer.reply)), "action_mask": mask}
