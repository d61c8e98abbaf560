"""The keys of a scenario file, and the maps and players that they name."""

import re
import tomllib
from pathlib import Path
from typing import Any

from attrs import field, fields, frozen

from simulator.batch.scenarios.expectations import Expectation
from simulator.core import limits
from simulator.core.errors import InputError, blaming, nearest, quoted, unknown
from simulator.core.game import AnyGame, Json
from simulator.core.registry import find_game
from simulator.core.strict import structure
from simulator.core.text import split_lines, tidy_label
from simulator.players.parsing import check_seat, labelled, read_players
from simulator.players.script import read_script
from simulator.players.specs import PlayerSpec, ScriptSpec
from simulator.storage.files import read_text
from simulator.storage.maps import GivenOptions, MapSpec, option_names, parse_map, read_map, read_options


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
    options: Json = field(factory=dict)  # the game's own, which the file has among its other keys
    matches: int | None = None
    seed: int = 0
    max_turns: int = limits.DEFAULT_TURNS
    players: Players = field(factory=Players)
    expect: tuple[Expectation, ...] = ()

    def __attrs_post_init__(self) -> None:
        limits.check_range("matches", 1 if self.matches is None else self.matches, 1, limits.MATCHES)
        limits.check_range("seed", self.seed, 0, limits.SEEDS - 1)
        limits.check_range("max_turns", self.max_turns, 1, limits.TURNS)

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
    options: Json = field(factory=dict)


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
        table = tomllib.loads(text)
        game = structure({key: table[key] for key in table if nearest(key, ["game"])}, ScenarioFile).game  # or a typo
        return _with_options(table, ScenarioFile, find_game(game))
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


def _with_options[T](table: Json, cls: type[T], game: AnyGame) -> T:
    """A table in which the game's options stand beside the keys of `cls`."""
    names, keys = option_names(game), [each.name for each in fields(cls) if each.name != "options"]  # type: ignore[arg-type]
    if strangers := [key for key in table if key not in (*keys, *names)]:
        raise unknown("key", min(strangers), [*keys, *names])
    options = {name: table[name] for name in names if name in table}
    read_options(game, options)
    return structure({key: table[key] for key in keys if key in table} | {"options": options}, cls)


def map_from(entry: Any, game: AnyGame, folder: Path, flags: GivenOptions, defaults: GivenOptions) -> MapSpec:
    """Options from `flags` beat the entry's own, which beat the file's `defaults`."""
    table = _with_options(entry, _MapTable, game) if isinstance(entry, dict) else _MapTable(file=_text(entry))
    options = {**defaults, **table.options, **flags}
    if table.text is not None:
        if table.file is not None or table.name is None:
            raise InputError("a map given as text needs a name, and no file")
        return MapSpec(tidy_label(table.name), parse_map(game, table.text, table.name, options))
    if isinstance(entry, dict) and table.file is None:
        raise InputError("a map needs a file or a text")
    spec = read_map(game, table.file, options, folder)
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
