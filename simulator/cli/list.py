import inspect
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from simulator.cli.output import say
from simulator.core.errors import InputError, blaming, choose, nearest
from simulator.core.registry import find_game, game_names, player_entries
from simulator.core.text import counted
from simulator.match.reading import glance
from simulator.players.parsing import default_player
from simulator.storage.files import is_saved_run
from simulator.storage.home import home, saved_games
from simulator.storage.maps import read_map
lazy from simulator.cli.run_listing import list_matches

OTHER_PLAYERS = {
    "none": "No bot.",
    "script:FILE": "A command a line, once.",
    "loop:FILE": "A command a line, over and over.",
    "python:FILE:CLASS": "Your Python class.",
    "exec:COMMAND": "Your program, over standard input and output.",
}


@click.command("list")
@click.argument("what", metavar="[saves|maps|players|RUN]", required=False)
@click.option("--outcome", metavar="X", help="Only a run's matches with this outcome.")
@click.option("--map", metavar="X", help="Only a run's matches on this map.")
@click.option("--human", metavar="X", help="Only a run's matches with this human.")
@click.option("--bot", metavar="X", help="Only a run's matches with this bot.")
@click.option(
    "--where",
    metavar="'KEY OP VALUE'",
    multiple=True,
    help="Only a run's matches where this holds, as in 'turns > 50'. KEY is a column of the CSV. Repeat it to narrow.",
)
def command(what: str | None, where: tuple[str, ...], **filters: Any) -> None:
    """List the saved games, the built-in maps, the players, or the matches of a saved run."""
    sections = {"saves": _saves, "maps": _maps, "players": _players}
    filters = {key: name for key, name in filters.items() if name is not None}
    if what and what.lower() not in sections:
        _list_run(Path(what), filters, where, nearest(what, sections))
    elif filters or where:
        raise click.UsageError(f"--{next(iter(filters), 'where')} narrows the matches of a saved run, so it needs one.")
    elif what:
        say("\n".join(sections[choose("list", what, sections)]()))
    else:
        say("\n\n".join("\n".join(section) for section in (_maps(), _players(), _saves(most=5))))


def _list_run(path: Path, filters: dict[str, str], where: tuple[str, ...], guess: str | None) -> None:
    if not os.path.lexists(path):
        hint = f"did you mean {guess!r}?" if guess else "choose from saves, maps, players, or a saved run"
        raise InputError(f"no such list or file; {hint}", source=str(path))
    if not is_saved_run(path):
        raise InputError("this is no saved run", source=str(path))
    with blaming(path):
        list_matches(path, filters, where)


def _maps() -> Iterator[str]:
    yield "Built-in maps"
    for game in map(find_game, game_names()):
        for number, name in enumerate(game.maps.built_in):
            setup = game.maps.setup_to_json(game.draw_setup(read_map(game, name).map, 0, False))
            rows = setup.get("rows")
            size = f"{max(map(len, rows))} × {len(rows)}" if rows else ""
            title = setup.get("name", name)
            remarks = [size, "" if title == name else title, "" if number else "the default"]
            yield f"  {game.name:<10}{name:<10}{', '.join(filter(None, remarks))}"


def _players() -> Iterator[str]:
    yield "Players"
    for game in map(find_game, game_names()):
        for name, entry in player_entries(game.name).items():
            seats = [seat for number, seat in enumerate(game.seats) if default_player(game, number) == name]
            about = (inspect.getdoc(entry.load()) or "").split("\n\n")[0]
            about += f" The default {' and '.join(seats)}." if seats else ""
            yield click.wrap_text(about, 80, f"  {game.name:<10}{name:<19}", " " * 31)
    for name, about in OTHER_PLAYERS.items():
        yield f"  {'any':<10}{name:<19}{about}"


def _saves(most: int | None = None) -> Iterator[str]:
    games = saved_games()
    yield f"Saved games in {home() / 'saves'}, the latest first" if games else "No game is saved yet."
    for path in games[:most]:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        yield f"  {path.name:<34}{when}  {_standing(path)}"
    if most and len(games) > most:
        yield f"  and {len(games) - most} more: simulator list saves"


def _standing(path: Path) -> str:
    found = glance(path)
    return "unreadable" if found is None else f"{found.outcome}, {counted(found.turns, 'turn')}"
