"""The keys of a scenario file, and the maps and players that they name."""

import re
import tomllib
from pathlib import Path
from typing import Any

from attrs import field, frozen

from simulator.batch.scenarios.expectations import Expectation
from simulator.core import limits
from simulator.core.errors import InputError, blaming, quoted
from simulator.core.game import AnyGame
from simulator.core.maptext import LARGEST_NUMBER
from simulator.core.strict import structure
from simulator.core.text import split_lines, tidy_label
from simulator.players.parsing import check_seat, labelled, read_players
from simulator.players.script import read_script
from simulator.players.specs import PlayerSpec, ScriptSpec
from simulator.storage.files import read_text
from simulator.storage.maps import MapSpec, parse_map, read_map


def _one_or_many(value: Any) -> tuple[Any, ...]:
    if value == []:
        raise InputError("an empty list leaves nothing to run")
    return tuple(value) if isinstance(value, list | tuple) else (value,)


@frozen(kw_only=True)
class Players:
    human: Any = None
    bot: Any = None


@frozen(kw_only=True)
class ScenarioFile:
    game: str
    map: Any = None
    win: int | None = None
    matches: int | None = None
    seed: int = 0
    max_turns: int = limits.DEFAULT_TURNS
    players: Players = field(factory=Players)
    expect: tuple[Expectation, ...] = ()

    def __attrs_post_init__(self) -> None:
        limits.check_range("matches", 1 if self.matches is None else self.matches, 1, limits.MATCHES)
        limits.check_range("seed", self.seed, 0, limits.SEEDS - 1)
        limits.check_range("max_turns", self.max_turns, 1, limits.TURNS)
        limits.check_range("win", self.win or 0, 0, LARGEST_NUMBER)

    def entries(self) -> dict[str, tuple[Any, ...]]:
        """The maps, humans and bots as they are written. None stands for the default."""
        found = {}
        for key, value in (("map", self.map), ("human", self.players.human), ("bot", self.players.bot)):
            with blaming(key):
                found[key] = _one_or_many(value)
        return found


@frozen(kw_only=True)
class _MapTable:
    name: str | None = None
    file: str | None = None
    text: str | None = None
    win: int | None = None


@frozen(kw_only=True)
class _ScriptTable:
    name: str
    script: tuple[str, ...]
    loop: bool = False


def read_scenario_file(path: Path) -> ScenarioFile:
    text = read_text(path)
    too_deep = InputError(f"the file is nested past the limit of {limits.NESTING} levels")
    # The parser's memory grows with the square of a dotted key's length.
    unquoted = (
        re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "_", line) for line in split_lines(text) if "=" in line or "[" in line
    )
    if any(line.count(".") > limits.NESTING for line in unquoted):
        raise too_deep
    try:
        return structure(tomllib.loads(text), ScenarioFile)
    except RecursionError:
        raise too_deep from None
    except InputError:
        raise
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"this is not valid TOML: {error}") from None
    except ValueError:  # Python refuses to read so long a number, and does not say where it stands
        lines = enumerate(split_lines(text), 1)
        line = next((number for number, line in lines if len(max(re.split(r"[^\d_]+", line), key=len)) > 600), None)
        raise InputError("a number has thousands of digits", line) from None


def map_from(entry: Any, game: AnyGame, folder: Path, win: int | None, default_win: int | None) -> MapSpec:
    """`win` comes from a flag, and beats the entry's own, which beats the file's `default_win`."""
    table = structure(entry, _MapTable) if isinstance(entry, dict) else _MapTable(file=_text(entry))
    win = next((each for each in (win, table.win, default_win) if each is not None), None)
    if table.text is not None:
        if table.file is not None or table.name is None:
            raise InputError("a map given as text needs a name, and no file")
        return MapSpec(tidy_label(table.name), parse_map(game, table.text, table.name, win))
    if isinstance(entry, dict) and table.file is None:
        raise InputError("a map needs a file or a text")
    spec = read_map(game, table.file, win, folder)
    return MapSpec(tidy_label(table.name), spec.map, spec.arguments) if table.name else spec


def players_from(entry: Any, game: AnyGame, seat: int, folder: Path) -> list[PlayerSpec]:
    if not isinstance(entry, dict):
        return read_players(game, seat, _text(entry), folder, is_data=True)
    table = structure(entry, _ScriptTable)
    check_seat(game, seat)
    with blaming(table.name):
        return [labelled(ScriptSpec("", read_script(table.script, game.vocabulary), table.loop), table.name)]


def _text(entry: Any) -> str | None:
    if entry is None or isinstance(entry, str):
        return entry
    raise InputError(f"must be text or a table, not {quoted(entry)}")
