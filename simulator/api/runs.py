"""Batches and checks, from Python."""

import warnings
from collections.abc import Sequence
from typing import Any

lazy from numpy.typing import NDArray

from simulator import arguments
from simulator.arguments import AnyPath, plain
from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import Json
from simulator.match.verify import verify_replay
from simulator.players.external import DEFAULT_TURN_TIMEOUT
from simulator.storage.files import is_saved_run
lazy from simulator.batch import running
lazy from simulator.batch.saved.audit import verify_run
lazy from simulator.batch.saved.reading import open_run
lazy from simulator.batch.scenarios import planning
lazy from simulator.batch.table.rows import arrays


def run(
    *scenarios: AnyPath,
    maps: AnyPath | Sequence[AnyPath] = (),
    humans: str | type | Sequence[str | type] = (),
    bots: str | type | Sequence[str | type] = (),
    matches: int | None = None,
    seed: int | None = None,
    max_turns: int | None = None,
    turn_timeout: float = DEFAULT_TURN_TIMEOUT,
    fresh: bool = False,
    workers: int | None = None,
    compile: bool | None = None,
    save: AnyPath | None = None,
    force: bool = False,
    continue_: bool = False,
    until_clear: bool = False,
    margin: float | None = None,
    **game_options: object,
) -> list[Json]:
    """Run scenario files, folders or games, as `run` does. Gives what `run --json` prints: a dict for each pairing."""
    if not scenarios:
        raise InputError("name a game, a scenario file or a folder to run")
    if workers is not None:
        workers = limits.check_range("workers", plain(workers), 1, limits.WORKERS)
    overrides = planning.Overrides(
        maps=[arguments.name_or_path("a map", each) for each in arguments.one_or_many(maps)],
        humans=_players("a human", humans),
        bots=_players("a bot", bots),
        game_options=arguments.options(game_options),
        matches=plain(matches),
        seed=plain(seed),
        max_turns=plain(max_turns),
        turn_timeout=limits.check_turn_timeout(plain(turn_timeout)),
        fresh=arguments.flag("fresh", fresh),
        margin=planning.margin_of(arguments.flag("until_clear", until_clear), plain(margin)),
    )
    planned = planning.plan_run([arguments.name_or_path("a scenario", each) for each in scenarios], overrides)
    options = running.RunOptions(
        workers=workers,
        compile=None if compile is None else arguments.flag("compile", compile),
        save=None if save is None else arguments.path("save", save),
        force=arguments.flag("force", force),
        go_on=arguments.flag("continue_", continue_),
    )
    return running.Run(planned, options).play().as_json()


def matches(path: AnyPath) -> dict[str, NDArray[Any]]:
    """The columns of a saved run's CSV as NumPy arrays, ready for a data frame."""
    with open_run(arguments.path("path", path)) as saved:
        if not saved.file.is_finished:
            warnings.warn(f"{path} is not finished, so these are only its matches so far", stacklevel=2)
        return arrays(saved)


def assert_replay_holds(path: AnyPath, players: bool = False) -> None:
    """`verify` for a test suite: an `AssertionError` names the first turn that differs."""
    __tracebackhide__ = True
    file, players = arguments.path("path", path), arguments.flag("players", players)
    try:
        if is_saved_run(file):
            verify_run(file, players, note=lambda message: None)
        else:
            verify_replay(file, players)
    except InputError as error:
        raise AssertionError(str(error)) from None


def _players(name: str, given: object) -> list[Any]:
    return [player for each in arguments.one_or_many(given) if (player := arguments.player(name, each)) is not None]
