"""Reads a map by its built-in name or from its file."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from attrs import frozen

from simulator.core import limits
from simulator.core.errors import InputError, blaming, nearest, quoted
from simulator.core.game import AnyGame
from simulator.core.maptext import LARGEST_NUMBER
from simulator.core.text import tidy_label
from simulator.storage.files import HERE, nearest_file, read_text


@frozen
class MapSpec:
    label: str
    map: Any
    arguments: tuple[str, ...] | None = None  # the flags that give `play` this map, if any can


def read_map(game: AnyGame, name: str | None, win: int | None = None, folder: Path = HERE) -> MapSpec:
    """`name` is a built-in map or a file. Without one, the game's default is meant."""
    built_in = {label.casefold(): label for label in game.maps.built_in}
    label = next(iter(game.maps.built_in)) if name is None else built_in.get(name.casefold())
    if label is None:
        return read_map_file(game, str(name), win, folder)
    return MapSpec(label, parse_map(game, game.maps.built_in[label], label, win), _flags(label, win))


def read_map_file(game: AnyGame, name: str, win: int | None, folder: Path) -> MapSpec:
    path = folder / name
    with blaming(path):
        if not os.path.lexists(path):
            guess = nearest(name, game.maps.built_in) or nearest_file(path)
            hint = (
                f"did you mean {quoted(guess)}?" if guess else f"the built-in ones are {', '.join(game.maps.built_in)}"
            )
            raise InputError(f"no such file or built-in map; {hint}")
    parsed = parse_map(game, read_text(path), str(path), win)
    is_shadowed = str(path).casefold() in map(str.casefold, game.maps.built_in)
    return MapSpec(tidy_label(path.name), parsed, _flags(f"./{path}" if is_shadowed else str(path), win))


def parse_map(game: AnyGame, source: Any, where: str, win: int | None) -> Any:
    """`source` is the text of a map's file, or already a map."""
    if win is not None:
        if "win" not in game.maps.options:
            raise InputError(f"a map of {game.name} has no gold to win, so win does not apply")
        limits.check_range("win", win, 0, LARGEST_NUMBER)
    if not isinstance(source, str):
        return source
    with blaming(where):
        if game.maps.read is None:
            raise InputError(f"{game.name} has no map files")
        return _parsed(game.maps.read, source, win)


@lru_cache(4)  # a program may start many games on one large map
def _parsed(read: Callable[..., Any], text: str, win: int | None) -> Any:
    return read(text) if win is None else read(text, win=win)


def _flags(name: str, win: int | None) -> tuple[str, ...]:
    return ("--map", name) if win is None else ("--map", name, "--win", str(win))
