"""What a game supplies to get the `map` commands."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pkgutil import resolve_name
from threading import Thread
from typing import Any

from attrs import define, frozen

from simulator.core.chance import draw
from simulator.core.errors import InputError
from simulator.core.game import AnyGame

QUICK_SECONDS = 0.4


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
class MapTools[Map, Setup]:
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


def shortest_win_if_quick(game: AnyGame, setup: object) -> int | None:
    """The turns of a shortest win without a bot. A solver that needs longer is left to finish unheard."""
    if game.map_tools is None:
        return None
    solve, found = map_tools(game).solve, list[Solution | None]()

    def search() -> None:
        with suppress(InputError):
            found.append(solve(setup))

    solver, began = Thread(target=search, daemon=True), time.process_time()  # which a busy machine does not stretch
    solver.start()
    while solver.is_alive() and time.process_time() - began < QUICK_SECONDS:
        solver.join(QUICK_SECONDS / 10)
    return next((len(each.commands) for each in found if each and each.is_shortest), None)


def map_text(name: str, setting: str, rows: Sequence[str]) -> str:
    """A map's file: its name if it has one, another header line, and the grid."""
    return "\n".join([*([f"name {name}"] if name else []), setting, *rows])


@define
class Dice:
    """A generator's chance. Unlike that of `random`, it is the same in every version of Python."""

    seed: int
    rolls: int = 0

    def pick[T](self, options: Sequence[T]) -> T:
        self.rolls += 1
        return options[draw(self.seed, self.rolls, len(options))]

    def take[T](self, options: list[T]) -> T:
        """Pick one and remove it."""
        index = self.pick(range(len(options)))
        options[index], options[-1] = options[-1], options[index]
        return options.pop()
