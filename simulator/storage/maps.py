"""Reads a map by its built-in name or from its file."""

import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from attrs import fields, frozen

from simulator.core.errors import InputError, blaming, nearest, quoted, unknown
from simulator.core.game import AnyGame
from simulator.core.strict import structure
from simulator.core.text import tidy_label
from simulator.storage.files import HERE, nearest_file, read_text

GivenOptions = Mapping[str, object]  # a game's options as a user wrote them, by name
NO_OPTIONS: GivenOptions = {}


@frozen
class MapSpec:
    label: str
    map: Any
    arguments: tuple[str, ...] | None = None  # the flags that give `play` this map, if any can


def read_map(game: AnyGame, name: str | None, given: GivenOptions = NO_OPTIONS, folder: Path = HERE) -> MapSpec:
    """`name` is a built-in map or a file. Without one, the game's default is meant."""
    built_in = {label.casefold(): label for label in game.maps.built_in}
    label = next(iter(game.maps.built_in)) if name is None else built_in.get(name.casefold())
    if label is None:
        return read_map_file(game, str(name), given, folder)
    return MapSpec(label, parse_map(game, game.maps.built_in[label], label, given), _flags(label, given))


def read_map_file(game: AnyGame, name: str, given: GivenOptions, folder: Path) -> MapSpec:
    path = folder / name
    with blaming(path):
        if not os.path.lexists(path):
            guess = nearest(name, game.maps.built_in) or nearest_file(path)
            hint = (
                f"did you mean {quoted(guess)}?" if guess else f"the built-in ones are {', '.join(game.maps.built_in)}"
            )
            raise InputError(f"no such file or built-in map; {hint}")
    parsed = parse_map(game, read_text(path), str(path), given)
    is_shadowed = str(path).casefold() in map(str.casefold, game.maps.built_in)
    return MapSpec(tidy_label(path.name), parsed, _flags(f"./{path}" if is_shadowed else str(path), given))


def parse_map(game: AnyGame, source: Any, where: str, given: GivenOptions) -> Any:
    """`source` is the text of a map's file, or already a map."""
    options = read_options(game, given)
    if not isinstance(source, str):
        return source
    with blaming(where):
        if game.maps.read is None:
            raise InputError(f"{game.name} has no map files")
        return _parsed(game.maps.read, source, options)


def option_names(game: AnyGame) -> list[str]:
    return [field.name for field in fields(game.maps.options)] if game.maps.options else []


def read_options(game: AnyGame, given: GivenOptions) -> object:
    """The game's own value, or None if no option was given."""
    names = option_names(game)
    if strangers := [name for name in given if name not in names]:
        raise (
            unknown("option", strangers[0], names)
            if names
            else InputError(f"{strangers[0]} does not apply to {game.name}")
        )
    return structure(dict(given), game.maps.options) if given and game.maps.options else None


@lru_cache(4)  # a program may start many games on one large map
def _parsed(read: Callable[..., Any], text: str, options: object) -> Any:
    return read(text) if options is None else read(text, options)


def _flags(name: str, given: GivenOptions) -> tuple[str, ...]:
    return "--map", name, *(word for key, value in given.items() for word in (f"--{key}", str(value)))
