"""The options that every environment takes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from attrs import frozen
from gymnasium.spaces import Box

from simulator import arguments
from simulator.arguments import AnyPath, plain
from simulator.core import limits
from simulator.core.errors import InputError, choose, nearest, quoted, unknown
from simulator.core.game import AnyGame
from simulator.core.registry import find_game
from simulator.match.observing import KINDS, arrays_of, blank_rows, observations_of
from simulator.storage.maps import option_names, read_map

RENDER_MODES = ["ansi", "rgb_array"]
_OWN_OPTIONS = ("map", "max_turns", "observation", "opponent", "render_mode", "seat", "shaped")


@frozen
class EnvOptions:
    game: AnyGame
    maps: tuple[Any, ...]
    max_turns: int
    observation: str
    is_shaped: bool
    render_mode: str | None

    @property
    def commands(self) -> tuple[str, ...]:
        return tuple(self.game.vocabulary.commands)

    def observation_space(self) -> Any:
        if self.observation == "reply":
            return Box(0, np.array(observations_of(self.game).highest, np.int32), dtype=np.int32)
        return Box(0, 1, arrays_of(self.game, blank_rows(self.game, self.observation, 1))[0][0].shape, np.uint8)


def read_env_options(
    game_name: str,
    map: AnyPath | Sequence[AnyPath] | None,
    max_turns: int,
    render_mode: str | None,
    observation: str = "reply",
    shaped: bool = False,
    **game_options: object,
) -> EnvOptions:
    game, names = find_game(game_name), arguments.one_or_many(map)
    if map is not None and not names:
        raise InputError("map is an empty list, which leaves nothing to play on")
    given = arguments.options(game_options)
    for name in given.keys() - {*_OWN_OPTIONS, *option_names(game)}:
        if nearest(name, _OWN_OPTIONS):
            raise unknown("option", name, _OWN_OPTIONS)
    maps = [read_map(game, arguments.name_or_path("map", name), given) for name in names]
    return EnvOptions(
        game,
        tuple(spec.map for spec in maps or [read_map(game, None, given)]),
        limits.check_range("max_turns", plain(max_turns), 1, limits.TURNS),
        choose("observation", arguments.text("observation", observation), KINDS),
        arguments.flag("shaped", shaped),
        None
        if render_mode is None
        else choose("render mode", arguments.text("render_mode", render_mode), RENDER_MODES),
    )


def check_reset_options(options: object, known: Sequence[str] = ()) -> None:
    if options is not None and not isinstance(options, Mapping):
        raise arguments.wrong("options", "a dict", options)
    for key in options or ():
        if key not in known:
            raise InputError(f"reset has no option {quoted(key)}; an environment takes its options when it is made")


def check_action(action: Any, count: int) -> int:
    if type(action) is int and 0 <= action < count:
        return action
    number = plain(action.item() if getattr(action, "ndim", None) == 0 else action)  # NumPy's, or a tensor
    if not isinstance(number, int | float) or number not in range(count):
        raise InputError(f"an action is a whole number from 0 to {count - 1}, not {quoted(action)}")
    return int(number)


def match_seed_of(seed: int | None, random: np.random.Generator) -> int:
    """A given seed is the match's own, so `play --seed` has the same set-up."""
    return int(random.integers(limits.SEEDS)) if seed is None else int(seed) % limits.SEEDS
