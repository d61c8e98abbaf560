"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from simulator.core import limits
from simulator.core.errors import quoted
from simulator.core.maptext import LARGEST_NUMBER
from simulator.players.external import DEFAULT_TURN_TIMEOUT

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class WholeNumber(click.ParamType):  # type: ignore[type-arg]
    name = "N"

    def __init__(self, least: int, most: int) -> None:
        self._range = click.IntRange(least, most)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return int(self._range.convert(value, param, ctx))
        except click.BadParameter:
            self.fail(f"{quoted(value)} is no whole number from {self._range.min} to {self._range.max:,}.", param, ctx)


PATH = click.Path(path_type=Path, readable=False)


def seed(help: str) -> Decorator:
    return click.option("--seed", type=WholeNumber(0, limits.SEEDS - 1), help=help)


def turn(help: str) -> Decorator:
    return click.option("--turn", type=WholeNumber(0, limits.TURNS), help=help)


def game_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The flags for the built-in games' options. The command gets those that were given as `game_options`."""

    def collect(ctx: click.Context, param: click.Parameter, value: object) -> None:
        ctx.params.setdefault("game_options", {}).update({} if value is None else {param.name: value})

    about = "The gold to win, in place of the map's own."
    number = WholeNumber(0, LARGEST_NUMBER)
    return click.option("--win", type=number, help=about, callback=collect, expose_value=False)(command)


match = click.option("--match", "number", type=WholeNumber(1, 10**18), metavar="K", help="Which game of a saved run.")
force = click.option("--force", is_flag=True, help="Replace a file that exists.")
workers = click.option("--workers", type=WholeNumber(1, limits.WORKERS), help="Default: one for each core.")
cluster = click.option("--cluster", metavar="ADDRESS", help="Send the work to a Dask scheduler.")
save = click.option("--save", type=PATH, metavar="FILE", help="Keep every match, in SQLite.")
max_turns = click.option(
    "--max-turns",
    type=WholeNumber(1, limits.TURNS),
    help=f"The turn limit, counting both seats. Default: {limits.DEFAULT_TURNS}, or none when the keyboard plays.",
)
fresh = click.option("--fresh", is_flag=True, help="Give a python: or exec: player a new process for each match.")
turn_timeout = click.option(
    "--turn-timeout",
    type=float,
    default=DEFAULT_TURN_TIMEOUT,
    callback=lambda ctx, param, seconds: limits.check_turn_timeout(seconds),
    metavar="SECONDS",
    help=f"How long a python: or exec: player may think. Default: {DEFAULT_TURN_TIMEOUT:g}.",
)
