"""Finds games and named players through entry points, the built-in ones too."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points

from simulator.core.errors import choose
from simulator.core.game import AnyGame
from simulator.core.player import Player


@cache
def _installed() -> EntryPoints:
    found = entry_points()
    return EntryPoints([*found.select(group="simulator.games"), *found.select(group="simulator.players")])


def _entries(group: str, prefix: str = "") -> dict[str, EntryPoint]:
    entries = sorted(_installed().select(group=group), key=lambda entry: entry.name)
    return {entry.name.removeprefix(prefix): entry for entry in entries if entry.name.startswith(prefix)}


def game_names() -> list[str]:
    return list(_entries("simulator.games"))


@cache
def find_game(name: str) -> AnyGame:
    games = _entries("simulator.games")
    game: AnyGame = games[choose("game", name, games)].load()
    return game


@cache
def player_entries(game: str) -> dict[str, EntryPoint]:
    """A game's named players. Each is registered as `GAME.NAME`."""
    return _entries("simulator.players", f"{game}.")


def player_class(game: str, name: str) -> Callable[[], Player]:
    players = player_entries(game)
    found: Callable[[], Player] = players[choose("player", name, players)].load()
    return found
