"""Reads a PLAYER as users write it, such as `hunter` or `mine=exec:java Bot.java`."""

import os
import re
from pathlib import Path

from attrs import evolve

from simulator.core import limits
from simulator.core.errors import InputError, blaming, choose, quoted
from simulator.core.game import BOT, NOBODY, SEATS, AnyGame
from simulator.core.registry import player_entries
from simulator.core.shell import split_command
from simulator.core.text import printable, split_lines, tidy_label
from simulator.players.class_spec import class_spec
from simulator.players.external import ProcessOptions
from simulator.players.script import read_script
from simulator.players.specs import BuiltIn, Nobody, PlayerSpec, ProgramSpec, PythonSpec, ScriptSpec, with_parameters
from simulator.storage.files import HERE, read_text
lazy from simulator.players.imports import own_imports
lazy from simulator.players.parameters import sweep

KINDS = ("script", "loop", "python", "exec")

# An = inside brackets belongs to a parameter. Only a built-in player or a Python class takes any.
_NAMED = re.compile(r"(?:((?:[^:=(]|\([^:=(]*?\))++)=)?(.*)", re.DOTALL)
_CALLED = re.compile(r"([^:(]+|python\s*:.+?:\w+\s*)\((.*)", re.DOTALL | re.IGNORECASE)


def default_player(game: AnyGame, seat: int) -> str:
    if SEATS[seat] not in game.seats:
        return NOBODY
    name = game.default_players.get(SEATS[seat]) or next(iter(player_entries(game.name)), None)
    if name is None:
        raise InputError(f"{game.name} has no built-in player; name one with --{SEATS[seat]}")
    return name


def read_player(game: AnyGame, seat: int, text: str | type | None) -> PlayerSpec:
    """For a single game, which has no room for a sweep."""
    first, *others = read_players(game, seat, text)
    if others:
        raise InputError("a list of values gives a player for each, which only a batch can play; give one value")
    return first


def read_players(
    game: AnyGame, seat: int, text: str | type | None, folder: Path = HERE, is_data: bool = False
) -> list[PlayerSpec]:
    """`text` is `PLAYER`, `NAME=PLAYER` or a class. Text that came from a file `is_data`, and may not name code."""
    if isinstance(text, type):
        check_seat(game, seat)
        return [class_spec(text)]
    if not isinstance(text, str | None):
        raise InputError(f"a player is text or a class, not {quoted(text)}")
    name, player = split_name(default_player(game, seat) if text is None else text)
    if player.casefold() != NOBODY:
        check_seat(game, seat)
    if called := _CALLED.fullmatch(player):
        player = called[1].rstrip()
    spec = _unlabelled_player(game, seat, player, folder, is_data)
    if called and not isinstance(spec, Nobody):
        with blaming(spec.label):
            if not called[2].endswith(")"):
                raise InputError("its parameters must end with a )")
            return _swept(game, seat, spec, name, called[2][:-1])
    if isinstance(spec, Nobody):
        if called or seat != BOT or (SEATS[BOT] in game.seats and not game.bot_is_optional):
            raise InputError(f"the {SEATS[seat]} seat of {game.name} needs a player")
        return [spec]
    return [labelled(spec, name) if name else spec]


def split_name(text: str) -> tuple[str | None, str]:
    """`NAME=PLAYER` as its two parts."""
    named = _NAMED.fullmatch(text)
    assert named is not None
    return named[1], named[2].strip()


def _swept(game: AnyGame, seat: int, spec: PlayerSpec, name: str | None, text: str) -> list[PlayerSpec]:
    """Under a name of the user's own, only what is swept has to show."""
    specs = []
    for parameters, swept in sweep(text):
        label = with_parameters(name.strip(), swept) if name else with_parameters(spec.label, parameters)
        if len(label) > limits.NAME_LENGTH and not name:
            label = with_parameters(spec.label, swept or "...")
        specs.append(labelled(evolve(spec, parameters=parameters), label))
        if spec.built_in:
            specs[-1].make(game, seat, ProcessOptions())  # so that it can refuse them now
    return specs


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
    kind = choose("kind of player", kind, KINDS)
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
    path = Path(os.path.expanduser(file))
    label, source, path = tidy_label(f"python:{path.name}:{name}"), read_text(path), path.resolve()
    return PythonSpec(label, str(path), source, name, imports=own_imports(path, source))


def _without_folders(word: str) -> str:
    """A word such as `--rate=1/2` is no path."""
    return Path(word).name or word if os.path.lexists(word) else word


def _program(text: str) -> ProgramSpec:
    words = split_command(text)
    if not words:
        raise InputError("exec: needs a command, as in 'exec:java Bot.java'")
    label = "exec:" + " ".join(_without_folders(word) for word in words)
    return ProgramSpec(tidy_label(printable(label)[: limits.NAME_LENGTH]), tuple(words))
