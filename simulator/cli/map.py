import os
import re
from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.output import harmless, note, say
from simulator.core.errors import InputError, blaming, quoted
from simulator.core.game import AnyGame
from simulator.core.maptools import map_tools
from simulator.core.registry import find_game
from simulator.core.text import counted
from simulator.storage.files import refuse_to_overwrite, write_atomically
from simulator.storage.maps import GivenOptions, read_map

_game = click.argument("game", callback=lambda ctx, param, name: find_game(name))
_map = click.argument("name", metavar="MAP")
_output = click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Write it to a file, as UTF-8.")


@click.group("map")
def command() -> None:
    """Tools for map authors. MAP is a built-in name or a file."""


@command.command()
@_game
@click.argument("names", metavar="MAP...", nargs=-1, required=True)
@options.game_options
def check(game: AnyGame, names: tuple[str, ...], game_options: GivenOptions) -> None:
    """Describe maps, and say whether they can be won.

    The exit status is 1 if any cannot be read or cannot be won.
    """
    map_tools(game)
    for name in names:
        if os.path.isdir(name) or not os.path.exists(name):
            read_map(game, name)  # a wrong name is a fault of the command, not of a map
    passes = [_check(game, name, game_options) for name in names]
    if len(passes) > 1:
        say(f"{counted(len(passes), 'map')}: {sum(passes)} ok, {passes.count(False)} failed")
    if not all(passes):
        raise SystemExit(1)


def _check(game: AnyGame, name: str, game_options: GivenOptions) -> bool:
    try:
        map = read_map(game, name, game_options).map
        with blaming(name):
            report = map_tools(game).check(map)
    except InputError as error:
        if error.source is None:
            raise
        say(f"FAILED {error}")
        return False
    say(f"{'ok' if report.is_winnable else 'FAILED'} {name}: {report.summary}")
    for remark in report.remarks:
        say(f"  {remark}")
    return report.is_winnable


@command.command()
@_game
@_map
@options.seed("Which layout, for a map that is drawn from the seed. Default: 0.")
@options.game_options
@_output
@options.force
def show(
    game: AnyGame, name: str, seed: int | None, game_options: GivenOptions, output: Path | None, force: bool
) -> None:
    """Print a map as a file to start from."""
    _guard(output, force, game, name)
    _deliver(map_tools(game).show(read_map(game, name, game_options).map, seed or 0), output, force)


@command.command()
@_game
@_map
@options.seed("Which start or layout, as for play. Default: 0.")
@options.game_options
@_output
@options.force
def solve(
    game: AnyGame, name: str, seed: int | None, game_options: GivenOptions, output: Path | None, force: bool
) -> None:
    """Print a shortest winning script, for a game without a bot.

    The exit status is 1 if there is none.
    """
    tools, map = map_tools(game), read_map(game, name, game_options).map
    _guard(output, force, game, name)
    with blaming(name):
        solution = tools.solve(game.draw_setup(map, seed or 0, False))
    if solution is None:
        note(f"{name} cannot be won.")
        raise SystemExit(1)
    _deliver("\n".join(solution.commands), output, force)
    when = f" with --seed {seed or 0}" if game.maps.has_chance(map, False) else ""
    quality = "None is shorter." if solution.is_shortest else "It may not be the shortest: there are too many to try."
    note(f"This script wins in {counted(len(solution.commands), 'turn')}{when}. {quality}")


@command.command()
@_game
@click.option("--size", required=True, metavar="WxH", help="The width and the height, as in 30x15.")
@options.seed("Which map of that size. Default: 0.")
@_output
@options.force
def generate(game: AnyGame, size: str, seed: int | None, output: Path | None, force: bool) -> None:
    """Print a new map, connected and winnable."""
    tools = map_tools(game)
    sides = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", size)
    if not sides or not all(int(side) in tools.sides for side in sides.groups()):
        limits = f"each from {tools.sides[0]} to {tools.sides[-1]}"
        raise InputError(f"--size is a width and a height such as 12x9, {limits}; not {quoted(size)}")
    _deliver(tools.generate(int(sides[1]), int(sides[2]), seed or 0), output, force)


def _guard(output: Path | None, force: bool, game: AnyGame, name: str) -> None:
    if output:
        refuse_to_overwrite(output, force, sources=[] if name in game.maps.built_in else [name])


def _deliver(text: str, output: Path | None, force: bool) -> None:
    if output is None or str(output) == "-":
        say(text)
    else:
        write_atomically(output, [f"{harmless(text)}\n".encode()], force)
        note(f"Wrote {output}")
