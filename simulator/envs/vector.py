"""Many games at once, compiled, behind `gymnasium.make_vec`."""

import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from simulator import arguments
from simulator.arguments import AnyPath, plain
from simulator.core import limits
from simulator.core.errors import InputError, choose, quoted
from simulator.core.game import NO_SEAT
from simulator.envs.games import AnyOpponent, Games
from simulator.envs.options import RENDER_MODES, check_reset_options, read_env_options
from simulator.envs.pictures import Renderer
from simulator.match.observing import Observation
from simulator.match.recording import replay_bytes
from simulator.storage.files import write_atomically

MOST_GAMES = 1 << 15
QUEUED_SEEDS = 256
Info = dict[str, Any]


class _VectorEnv(VectorEnv[Observation, Any, Any]):
    """Game i plays the episodes that a single environment plays after `reset(seed=seed + i)`."""

    game: str
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012 (Gymnasium reads it from the class)

    def __init__(
        self,
        num_envs: int = 1,
        *,
        map: AnyPath | Sequence[AnyPath] | None = None,
        opponent: AnyOpponent = None,
        seat: str = "human",
        max_turns: int = limits.DEFAULT_TURNS,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        action_mask: bool = True,
        **others: Any,
    ) -> None:
        options = self._options = read_env_options(self.game, map, max_turns, render_mode, **others)
        count = self.num_envs = limits.check_range("num_envs", plain(num_envs), 1, MOST_GAMES)
        steps = -1 if max_episode_steps is None else plain(max_episode_steps)
        mode = arguments.text("autoreset_mode", getattr(autoreset_mode, "value", autoreset_mode))
        self._mode = AutoresetMode(choose("autoreset mode", mode, [each.value for each in AutoresetMode]))
        self.metadata = {**self.metadata, "autoreset_mode": self._mode}
        self.commands, self.render_mode, self.copy = options.commands, options.render_mode, arguments.flag("copy", copy)
        self.single_observation_space = options.observation_space()
        self.single_action_space = Discrete(len(self.commands))
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._seat = options.game.seats.index(choose("seat", arguments.text("seat", seat), options.game.seats))
        limits.check_range("max_episode_steps", steps, -1, limits.TURNS)
        self._games = Games(options, count, self._seat, opponent, QUEUED_SEEDS, steps)
        weakref.finalize(self, self._games.close)
        self._has_masks = arguments.flag("action_mask", action_mask)
        if not self._has_masks:
            self._games.leave_out_masks()
        self._games.compile()
        self._generators: dict[int, np.random.Generator] = {}
        self._everyone, self._renderer = np.ones(count, bool), Renderer(options)
        names = {code: ending.name for code, ending in options.game.outcomes.items()}
        self._outcome_names = np.array([names.get(code, "") for code in range(256)])

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        check_reset_options(options, known=["reset_mask"])
        games, chosen = self._games, np.asarray((options or {}).get("reset_mask", self._everyone))
        if chosen.shape != self._everyone.shape or chosen.dtype != bool or not (self._generators or chosen.all()):
            raise InputError(f"reset_mask must be {self.num_envs} flags, and the first reset must choose every game")
        seeds = self._seeds(plain(seed))
        for index in np.flatnonzero(chosen).tolist():
            if (own := seeds[index]) is not None or index not in self._generators:
                self._generators[index] = seeding.np_random(own)[0]
                self._queue_seeds(index, [] if own is None else [own % limits.SEEDS])
        games.restart(chosen)
        self._top_up_seeds()
        return self._kept(games.observations), self._masks(chosen)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        games, mode, kept = self._games, self._mode, self._kept
        if not self._generators or (mode is AutoresetMode.DISABLED and games.outcomes.any()):
            raise InputError("an episode is over, or has not begun; call reset")
        if not (self._take(actions) and games.play(self._seat, mode is AutoresetMode.NEXT_STEP)):
            wanted = f"{self.num_envs} whole numbers from 0 to {len(self.commands) - 1}"
            raise InputError(f"the actions must be {wanted}, not {quoted(actions)}")
        info = self._endings() if games.progress.ended else {}
        if info and mode is AutoresetMode.SAME_STEP:
            results = games.rewards.copy(), games.terminated.copy(), games.truncated.copy()
            info = self._restart_ended(info)
        else:
            results = kept(games.rewards), kept(games.terminated), kept(games.truncated)
        self._top_up_seeds()
        return kept(games.observations), *results, info | self._masks(self._everyone)

    def render(self) -> tuple[Any, ...] | None:
        games, indexes = self._games, range(self.num_envs)
        if self.render_mode == "rgb_array":
            return tuple(self._renderer.picture(games.match(index)) for index in indexes)
        lines = self._options.game.lines
        return tuple("\n".join(lines(games.reply_reader(index)())) for index in indexes) if self.render_mode else None

    def close_extras(self, **ignored: Any) -> None:
        if games := getattr(self, "_games", None):  # Gymnasium also closes one that could not be made
            games.close()

    def save_replay(self, path: AnyPath, index: int = 0, *, last: bool = False, force: bool = False) -> None:
        """Write a game's current episode as an ordinary replay, or with `last` the latest one that has ended."""
        index = limits.check_range("index", plain(index), 0, self.num_envs - 1)
        match = self._games.match(index, arguments.flag("last", last) and not self._games.outcomes[index])
        write_atomically(arguments.path("path", path), replay_bytes(match), arguments.flag("force", force))

    def _kept(self, array: NDArray[Any]) -> NDArray[Any]:
        return array.copy() if self.copy else array

    def _masks(self, chosen: NDArray[np.bool_]) -> Info:
        return {"action_mask": self._kept(self._games.masks), "_action_mask": chosen.copy()} if self._has_masks else {}

    def _take(self, actions: Any) -> bool:
        try:
            given = np.asarray(actions)
        except ValueError, TypeError:
            return False
        kind = given.dtype.kind
        is_whole = kind in "iu" or (kind in "fb" and np.isin(given, range(len(self.commands))).all())
        if is_fit := given.shape == self._everyone.shape and bool(is_whole):
            self._games.actions[:] = given
        return is_fit

    def _endings(self) -> Info:
        outcomes = self._games.outcomes
        has_ended, names = outcomes.astype(bool), np.zeros(self.num_envs, self._outcome_names.dtype)
        [ended] = has_ended.nonzero()
        names.put(ended, self._outcome_names.take(outcomes.take(ended)))
        return {"outcome": names, "_outcome": has_ended}

    def _restart_ended(self, endings: Info) -> Info:
        games, has_ended, last = self._games, endings["_outcome"], np.full(self.num_envs, None)
        for index in np.flatnonzero(has_ended):
            last[index] = games.observations[index].copy()
        endings |= {name: array.copy() for name, array in self._masks(has_ended).items()}
        games.play(NO_SEAT, restarts=True)
        return {"final_obs": last, "_final_obs": has_ended, "final_info": endings, "_final_info": has_ended}

    def _seeds(self, seed: Any) -> list[int | None]:
        if type(seed) is int and seed >= 0:
            super().reset(seed=seed)
            return list(range(seed, seed + self.num_envs))
        seeds = [None] * self.num_envs if seed is None else [plain(each) for each in arguments.one_or_many(seed)]
        if len(seeds) != self.num_envs or not all(each is None or (type(each) is int and each >= 0) for each in seeds):
            raise arguments.wrong("seed", f"a whole number from 0, or a list of {self.num_envs}", seed)
        return seeds

    def _top_up_seeds(self) -> None:
        if self._games.progress.lacks_seeds:
            for index in np.flatnonzero(self._games.seeds_used == QUEUED_SEEDS).tolist():
                self._queue_seeds(index, [])
            self._games.progress.lacks_seeds = False

    def _queue_seeds(self, index: int, first: list[int]) -> None:
        seeds = self._games.seeds[index]
        seeds[: len(first)], self._games.seeds_used[index] = first, 0
        seeds[len(first) :] = self._generators[index].integers(limits.SEEDS, size=QUEUED_SEEDS - len(first))


class DungeonVectorEnv(_VectorEnv):
    game = "dungeon"


class FountainVectorEnv(_VectorEnv):
    game = "fountain"
