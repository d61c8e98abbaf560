"""What a game supplies to get the `map` commands."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from attrs import define, frozen

from simulator.core.chance import draw
from simulator.core.errors import InputError
from simulator.core.game import AnyGame, Map, Setup

T = TypeVar("T")


@frozen
class Report:
    """What an author should know of a map that loads."""

    is_winnable: bool
    summary: str
    remarks: tuple[str, ...] = ()


@frozen
class Solution:
    commands: tuple[str, ...]
    is_shortest: bool


@frozen(kw_only=True)
class MapTools(Generic[Map, Setup]):
    check: Callable[[Map], Report]
    show: Callable[[Map, int], str]  # the text of a file; the seed draws what a file cannot leave to chance
    solve: Callable[[Setup], Solution | None]  # without a bot; None if the game cannot be won
    generate: Callable[[int, int, int], str]  # from a width, a height and a seed, the text of a file
    sides: range  # the widths and heights that `generate` takes


def map_tools(game: AnyGame) -> MapTools[Any, Any]:
    if game.map_tools is None:
        raise InputError(f"{game.name} has no map tools")
    tools: MapTools[Any, Any] = resolve_name(game.map_tools)
    return tools


def map_text(name: str, setting: str, rows: Sequence[str]) -> str:
    """A map's file: its name if it has one, another header line, and the grid."""
    return "\n".join([*([f"name {name}"] if name else []), setting, *rows])


@define
class Dice:
    """A generator's chance. Unlike that of `random`, it is the same in every version of Python."""

    seed: int
    rolls: int = 0

    def pick(self, options: Sequence[T]) -> T:
        self.rolls += 1
        return options[draw(self.seed, self.rolls, len(options))]

    def take(self, options: list[T]) -> T:
        """Pick one and remove it."""
        index = self.pick(range(len(options)))
        options[index], options[-1] = options[-1], options[index]
        return options.pop()
