"""Turns scenario files, and the flags that override them, into pairings."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence, Sized
from itertools import product
from math import inf, prod
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from simulator.batch.scenarios.expectations import Expectation, is_named, name_key
from simulator.batch.scenarios.file import ScenarioFile, map_from, players_from, read_scenario_file
from simulator.batch.scenarios.plan import Pairing, Scenario
from simulator.core import limits
from simulator.core.errors import InputError, Note, blaming, choose, nearest, quoted, unknown
from simulator.core.game import SEATS, AnyGame
from simulator.core.registry import find_game, game_names
from simulator.core.text import tidy_label
from simulator.players.external import DEFAULT_TURN_TIMEOUT
from simulator.players.inspection import inspected
from simulator.players.parsing import read_players
from simulator.storage.files import HERE, nearest_file
from simulator.storage.folders import files_under
from simulator.storage.maps import GivenOptions

DEFAULT_MATCHES = 1000
MOST_UNTIL_CLEAR = 1_000_000
DEFAULT_MARGIN = 1.0
Axes = dict[str, list[Any]]  # the maps, the humans and the bots


@frozen(kw_only=True)
class Overrides:
    maps: Sequence[str] = ()
    humans: Sequence[str] = ()
    bots: Sequence[str] = ()
    game_options: GivenOptions = field(factory=dict)
    matches: int | None = None
    seed: int | None = None
    max_turns: int | None = None
    turn_timeout: float = DEFAULT_TURN_TIMEOUT
    fresh: bool = False
    margin: float | None = None  # in points, for --until-clear


def margin_of(until_clear: bool, points: float | None) -> float | None:
    if points is not None and not until_clear:
        raise InputError("--margin needs --until-clear")
    return limits.check_margin(DEFAULT_MARGIN if points is None else points) if until_clear else None


def plan_run(names: Sequence[str | Path], overrides: Overrides, note: Note = warnings.warn) -> list[Scenario]:
    """Each name is a game, a scenario file, or a folder of them."""
    scenarios: list[Scenario] = []
    for name in names:
        if str(name).casefold() in game_names():
            game = find_game(str(name))
            scenarios.append(_scenario(ScenarioFile(game=game.name), None, overrides, scenarios))
            continue
        if not os.path.lexists(name):
            guess = nearest(str(name), game_names()) or nearest_file(Path(name))
            hint = f"did you mean {quoted(guess)}?" if guess else f"the games are {', '.join(game_names())}"
            raise InputError(f"no such game, scenario file or folder; {hint}", source=str(name))
        for path in files_under(Path(name), (".toml",), "scenario", note):
            with blaming(path):
                scenarios.append(_scenario(read_scenario_file(path), path, overrides, scenarios))
    return scenarios


def _scenario(file: ScenarioFile, path: Path | None, overrides: Overrides, earlier: list[Scenario]) -> Scenario:
    game = find_game(file.game)
    name = tidy_label(path.stem) if path else game.name
    last = earlier[-1].pairings[-1] if earlier else None
    number, first_match = (last.number + 1, last.first_match + last.matches) if last else (1, 1)
    file = evolve(file, **{key: getattr(overrides, key) for key in _given(overrides)})
    own, axes = _axes(game, file, path.parent if path else HERE, overrides, limits.PAIRINGS + 1 - number)
    expectations = [_checked(each, index, game, own, axes) for index, each in enumerate(file.expect, 1)]
    matches = file.matches if overrides.margin is None else file.matches or MOST_UNTIL_CLEAR
    pairings = []
    for map, human, bot in product(*axes.values()):
        pairing = Pairing(number, first_match, name, game.name, map, (human, bot), 1, file.seed, file.max_turns)
        is_played_once = pairing.is_fixed and (matches is None or overrides.margin is not None)
        count = 1 if is_played_once else matches or DEFAULT_MATCHES
        covering = tuple(each for each in expectations if each.covers(pairing.labels))
        pairing = evolve(pairing, fresh=overrides.fresh, stops_early=overrides.margin is not None)
        pairings.append(evolve(pairing, matches=count, turn_timeout=overrides.turn_timeout, expectations=covering))
        number, first_match = number + 1, first_match + count
    if overrides.margin is not None and len(pairings) == 1:
        raise InputError("--until-clear needs something to compare: give two or more bots, humans or maps")
    skipped = tuple(each for each in expectations if _stranger(each, axes))
    return Scenario(name, tuple(pairings), skipped, overrides.margin, files=(str(path),) if path else ())


def _given(overrides: Overrides) -> list[str]:
    return [key for key in ("matches", "seed", "max_turns") if getattr(overrides, key) is not None]


def _axes(game: AnyGame, file: ScenarioFile, folder: Path, overrides: Overrides, room: int) -> tuple[Axes, Axes]:
    """What the file names, and what is played once the flags have had their say."""
    entries = file.entries()
    flags = {"map": overrides.maps, "human": overrides.humans, "bot": overrides.bots}
    _check_size({key: flags[key] or entries[key] for key in flags}, room)
    _check_size(entries, inf)
    own: Axes = {}
    played: Axes = {}
    for key, written in entries.items():
        if flags[key] and written == (None,) and not file.expect:
            own[key] = []  # the default is not wanted, and a game may have none
        elif key == "map":
            with blaming(key):
                own[key] = [map_from(entry, game, folder, overrides.game_options, file.options) for entry in written]
        else:
            with blaming(f"players.{key}"):
                own[key] = _all(key, (players_from(entry, game, SEATS.index(key), folder) for entry in written))
        if key == "map":
            given = [map_from(text, game, HERE, overrides.game_options, file.options) for text in flags[key]]
        else:
            given = _all(key, (read_players(game, SEATS.index(key), text) for text in flags[key]))
        played[key] = given or own[key]
        refuse_namesakes(key, [spec.label for spec in played[key]])
    _check_size(played, room)  # now with the players of the sweeps
    specs = inspected([*played["human"], *played["bot"]], overrides.turn_timeout)
    return own, played | {"human": specs[: len(played["human"])], "bot": specs[len(played["human"]) :]}


def _check_size(axes: Mapping[str, Sized], room: float) -> None:
    if prod(map(len, axes.values())) > room:
        raise InputError(f"the run has more than the limit of {limits.PAIRINGS:,} pairings")
    for key, alternatives in axes.items():
        if len(alternatives) > limits.ALTERNATIVES:
            raise InputError(f"the scenario has more than the limit of {limits.ALTERNATIVES:,} {key}s")


def _all(key: str, sweeps: Iterable[list[Any]]) -> list[Any]:
    specs: list[Any] = []
    for sweep in sweeps:
        specs += sweep
        _check_size({key: specs}, inf)
    return specs


def refuse_namesakes(key: str, labels: list[str]) -> None:
    seen = set()
    for label in labels:
        if name_key(label) in seen:
            how = "give one a name in a scenario file" if key == "map" else "label one, as in NAME=PLAYER"
            raise InputError(f"two {key}s are named {quoted(label)}; {how}")
        seen.add(name_key(label))


def _checked(expectation: Expectation, index: int, game: AnyGame, own: Axes, played: Axes) -> Expectation:
    with blaming(f"expect[{index}]"):
        if (key := _stranger(expectation, own)) and _stranger(expectation, played):
            error = unknown(key, expectation.narrowing[key], [spec.label for spec in own[key]])
            raise InputError(f"it covers no pairing of this file: {error}")
        if expectation.outcome is None:
            return expectation
        names = [ending.name for ending in game.outcomes.values()]
        return evolve(expectation, outcome=choose("outcome", expectation.outcome, names))


def _stranger(expectation: Expectation, axes: Axes) -> str | None:
    """The key by which the expectation names something that is not there."""
    names = expectation.narrowing.items()
    return next((key for key, name in names if not any(is_named(spec.label, name) for spec in axes[key])), None)
