from typing import Any

import click

from simulator.cli import options
from simulator.cli.live import check_screen, live_options, play_options, play_session
from simulator.core.errors import InputError
from simulator.core.registry import find_game, game_names
from simulator.match.starting import new_game
from simulator.storage.maps import GivenOptions, read_map


@click.command("play")
@click.argument("game_name", metavar="GAME", required=False)
@click.option("--map", "map_name", metavar="MAP", help="A built-in map or a file; see `simulator list maps`.")
@options.game_options
@options.seed("Fixes the set-up and the players' chance. Default: a new one.")
@live_options
def command(
    game_name: str | None, map_name: str | None, game_options: GivenOptions, seed: int | None, screen: bool, **live: Any
) -> None:
    """Play one GAME: dungeon or fountain. It is saved as it goes."""
    if game_name is None:
        commands = {f"simulator play {name}": find_game(name).title for name in game_names()}
        width = max(len(command) for command in commands)
        lines = (f"  {command:{width}}   {title}" for command, title in commands.items())
        raise InputError("\n".join(["name a game to play:", *lines]))
    check_screen(screen)
    game = find_game(game_name)
    map = read_map(game, map_name, game_options).map
    sources = [] if map_name in game.maps.built_in else [map_name]
    with play_options(sources, **live) as chosen, new_game(game, map, seed, chosen) as session:
        play_session(session, chosen, screen, is_new=True, map=map)
