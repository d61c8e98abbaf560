"""Finds games and named players through entry points, the built-in ones too."""

import copyreg
from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points

import attrs

from simulator.core.errors import InputError, choose, quoted
from simulator.core.game import AnyGame, Game
from simulator.core.player import Player
lazy from simulator.core.strict import expect


@cache
def _installed() -> EntryPoints:
    found = entry_points()
    return EntryPoints([*found.select(group="simulator.games"), *found.select(group="simulator.players")])


def _entries(group: str, prefix: str = "") -> dict[str, EntryPoint]:
    entries = sorted(_installed().select(group=group), key=lambda entry: entry.name)
    return {entry.name.removeprefix(prefix): entry for entry in entries if entry.name.startswith(prefix)}


def game_names() -> list[str]:
    return list(_entries("simulator.games"))


def plug_in_names() -> list[str]:
    """The games that other packages brought."""
    return [name for name, entry in _entries("simulator.games").items() if not entry.module.startswith("simulator.")]


@cache
def find_game(name: str) -> AnyGame:
    games = _entries("simulator.games")
    entry = games[choose("game", name, games)]
    game: AnyGame = entry.load()
    if not entry.module.startswith("simulator.games."):  # the built-in ones are tested, and start sooner without
        if game.maps.options and not attrs.has(game.maps.options):
            raise InputError(f"the options of {game.name}'s Maps must be a frozen attrs class, which its read takes")
        _check_setup(game)
        return _with_sizes_checked(game)
    return game


copyreg.pickle(Game, lambda game: (find_game, (game.name,)))  # a game is pickled and copied by its name


def _check_setup(game: AnyGame) -> None:
    """Before anything is played, since none of the game's replays would open."""
    try:
        written = expect(game.write_setup(game.first_setup), dict)
        read = game.read_setup(written)
        if game.write_setup(read) != written or type(read) is not type(game.first_setup):
            raise InputError(f"{quoted(game.first_setup)} comes back as {quoted(read)}")
    except Exception as error:
        cause = " ".join(str(error).split()) or type(error).__name__
        remedy = "give its Maps a setup_to_json and a setup_from_json that undo each other"
        raise InputError(f"{game.name} cannot read its own set-up back ({cause}); {remedy}") from None


def _with_sizes_checked(game: AnyGame) -> AnyGame:
    """A saved run has a row of numbers for each match, and a wrong width would shift them."""
    size = len(game.maps.deal(game.first_map, 0, len(game.seats) > 1))
    if game.maps.deal_size not in (0, size):
        raise InputError(f"{game.name}'s deal gives {size} numbers, but its deal_size is {game.maps.deal_size}")
    values, names = game.columns.values(game.first_setup, game.start(game.first_setup)), game.columns.names
    if len(values) != len(names):
        raise InputError(f"{game.name}'s columns have {len(names)} names, but {len(values)} values")
    return game if game.maps.deal_size == size else attrs.evolve(game, maps=attrs.evolve(game.maps, deal_size=size))


@cache
def player_entries(game: str) -> dict[str, EntryPoint]:
    """A game's named players. Each is registered as `GAME.NAME`."""
    return _entries("simulator.players", f"{game}.")


def player_class(game: str, name: str) -> Callable[[], Player]:
    players = player_entries(game)
    found: Callable[[], Player] = players[choose("player", name, players)].load()
    return found
