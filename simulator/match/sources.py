"""Turns what a user wrote for a map or a player into the thing itself."""

import os
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from simulator.core import limits
from simulator.core.errors import InputError, blaming, choose, nearest, quoted
from simulator.core.game import BOT, NOBODY, SEATS, AnyGame
from simulator.core.maptext import LARGEST_NUMBER
from simulator.core.registry import player_entries
from simulator.core.shell import split_command
from simulator.core.text import printable, split_lines
from simulator.players.script import read_script
from simulator.players.specs import BuiltIn, Nobody, PlayerSpec, ProgramSpec, PythonSpec, ScriptSpec
from simulator.storage.files import read_text

HERE = Path()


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
        if not path.exists():
            guess = nearest(name, game.maps.built_in) or nearest_file(path)
            hint = f"did you mean {guess!r}?" if guess else f"the built-in ones are {', '.join(game.maps.built_in)}"
            raise InputError(f"no such file or built-in map; {hint}")
    map = parse_map(game, read_text(path), str(path), win)
    return MapSpec(tidy_label(path.name), map, _flags(str(path), win))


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


def nearest_file(path: Path) -> str | None:
    return nearest(path.name, [file.name for file in path.parent.glob("*")])


def tidy_label(text: str) -> str:
    """A label goes into tables and files, so it is one printable line."""
    label = printable(unicodedata.normalize("NFC", " ".join(text.split())))
    if not 0 < len(label) <= limits.NAME_LENGTH:
        raise InputError(f"a name has 1 to {limits.NAME_LENGTH} characters, which {quoted(label)} has not")
    return label


def default_player(game: AnyGame, seat: int) -> str:
    if SEATS[seat] not in game.seats:
        return NOBODY
    name = game.default_players.get(SEATS[seat]) or next(iter(player_entries(game.name)), None)
    if name is None:
        raise InputError(f"{game.name} has no built-in player; name one with --{SEATS[seat]}")
    return name


def read_player(game: AnyGame, seat: int, text: str | None, folder: Path = HERE, is_data: bool = False) -> PlayerSpec:
    """`text` is `PLAYER` or `NAME=PLAYER`. Text that came from a file `is_data`, and may not name code."""
    named = re.fullmatch(r"(?:([^:=]+)=)?(.*)", default_player(game, seat) if text is None else text, re.DOTALL)
    assert named is not None
    if named[2].strip().casefold() != NOBODY:
        check_seat(game, seat)
    spec = _unlabelled_player(game, seat, named[2].strip(), folder, is_data)
    if isinstance(spec, Nobody):
        if seat != BOT or (SEATS[BOT] in game.seats and not game.bot_is_optional):
            raise InputError(f"the {SEATS[seat]} seat of {game.name} needs a player")
        return spec
    return labelled(spec, named[1]) if named[1] else spec


def check_seat(game: AnyGame, seat: int) -> None:
    if SEATS[seat] not in game.seats:
        raise InputError(f"{game.name} has no {SEATS[seat]}")


def labelled(spec: PlayerSpec, name: str) -> PlayerSpec:
    label = tidy_label(name)
    if label == NOBODY:
        raise InputError(f"the name {NOBODY!r} is kept for a game without a bot")
    return evolve(spec, label=label)


def _unlabelled_player(game: AnyGame, seat: int, text: str, folder: Path, is_data: bool) -> PlayerSpec:
    kind, colon, rest = text.partition(":")
    if not colon:
        name = choose("player", text, [*player_entries(game.name), NOBODY])
        return Nobody() if name == NOBODY else BuiltIn(name, name)
    kind = choose("kind of player", kind, ("script", "loop", "python", "exec"))
    if kind in ("script", "loop"):
        path = folder / rest.strip()
        with blaming(path):
            commands = read_script(split_lines(read_text(path)), game.vocabulary)
            return ScriptSpec(tidy_label(f"{kind}:{path.name}"), commands, kind == "loop", f"{kind}:{path}")
    if is_data:
        raise InputError(f"a file never runs code; give this player as --{SEATS[seat]} {quoted(text)} instead")
    return _python_class(rest) if kind == "python" else _program(rest)


def _python_class(text: str) -> PythonSpec:
    file, _, name = text.rpartition(":")
    if not file or not name.isidentifier():
        raise InputError(f"a Python player is python:FILE:CLASS, not {quoted(f'python:{text}')}")
    path = Path(file).expanduser()
    return PythonSpec(tidy_label(f"python:{path.name}:{name}"), str(path.resolve()), read_text(path), name)


def _without_folders(word: str) -> str:
    """A word such as `--rate=1/2` is no path."""
    return Path(word).name or word if os.path.lexists(word) else word


def _program(text: str) -> ProgramSpec:
    try:
        words = split_command(text)
    except ValueError as error:
        raise InputError(f"cannot split the command {quoted(text)}: {str(error).lower()}") from None
    if not words:
        raise InputError("exec: needs a command, as in 'exec:java Bot.java'")
    label = "exec:" + " ".join(_without_folders(word) for word in words)
    return ProgramSpec(tidy_label(printable(label)[: limits.NAME_LENGTH]), tuple(words))
