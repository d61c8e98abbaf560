"""One kernel for each game that asks for one: its rules, the match loop, and every player that compiles."""

import operator
import re
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from functools import cache, reduce

import attrs

from simulator.batch.scenarios.plan import Pairing
from simulator.batch.work import job
from simulator.batch.work.linking.linked_bot import LinkedBot
from simulator.compiler.digest import portable_digest
from simulator.compiler.errors import CompileError
from simulator.compiler.kernel import Kernel, check_numba
from simulator.compiler.shapes import check_fields, is_plain, record_of, shape_of
from simulator.core.errors import Note
from simulator.core.game import AnyGame
from simulator.core.player import Player
from simulator.core.registry import find_game, player_class, player_entries
from simulator.match import loop
from simulator.players import script


def compiled_players(game: str) -> list[str]:
    """The named players that lie in the packages which the game lets batches compile."""
    packages = tuple(f"{package}." for package in find_game(game).compiled)
    return [name for name, entry in player_entries(game).items() if f"{entry.module}.".startswith(packages)]


def loop_bindings(game: AnyGame, *other_players: type) -> dict[object, object]:
    """What the loop's type parameters and protocols stand for in a game."""
    built_in = [player_entries(game.name)[player].load() for player in compiled_players(game.name)]
    players = reduce(operator.or_, [script.Script, loop.Relay, *other_players, *built_in])
    own: dict[object, object] = dict(zip(("Setup", "State", "Reply"), map(type, loop.samples_of(game)), strict=True))
    return {"Map": game.maps.map_type, "Event": type(game.vocabulary.invalid), Player: players, **own}


@cache
def kernel_of(name: str) -> Kernel:
    game = find_game(name)
    return Kernel(job.worker_of(game), job.Job, loop_bindings(game, job.Recording, LinkedBot) | {"Memory": int}, name)


def can_compile(pairing: Pairing) -> bool:
    """An outside player's replies must be such that Python can read them back from compiled code."""
    game, names = pairing.game, compiled_players(pairing.game_name)
    if not game.compiled:
        return False
    if pairing.has_external_player and not is_plain(shape_of(type(loop.samples_of(game)[2]), {})):
        return False
    return all(each.built_in in names and _is_modest(each.parameters) for each in pairing.players if each.built_in)


@cache
def _is_modest(parameters: str) -> bool:
    """The built-in players are spared the checks for overflow, so only the interpreter gives them huge numbers."""
    return not re.search(r"(?<![.\d])\d{8}|e\+", parameters)


def play_digest(game: str, player: str | None) -> str:
    """Of the loaded code that decides a game's matches, with a named player or without."""
    return portable_digest(job.worker_of(find_game(game)), find_game(game), player and player_class(game, player))


def load_kernel(game: str, note: Note, warn: Note, values: Iterable[object] = ()) -> bool:
    """Whether the game compiles, and its kernel can take the `values`. If not, `warn` gets one line that says why."""
    try:
        check_numba()
        for value in (*loop.samples_of(find_game(game)), *values):
            if attrs.has(type(value)):
                check_fields(value, record_of(type(value), {}))
        load_or_compile(kernel_of(game), game, note, warn)
    except CompileError as error:
        warn(f"{game} runs interpreted, which is slower: {error}")
        return False
    return True


def load_or_compile(kernel: Kernel, name: str, note: Note, warn: Note) -> None:
    kernel.refresh()
    if not kernel.is_ready:
        note(f"Compiling {name}. That takes some seconds, and is needed only once.")
    _interruptibly(kernel.load)
    if kernel.cache_problem:
        warn(cache_warning(kernel.cache_problem))


def cache_warning(problem: str) -> str:
    return f"Compiled code cannot be kept in {problem}, so each run compiles it again."


def _interruptibly(work: Callable[[], object]) -> None:
    """On a thread of its own, because LLVM does not stop for Ctrl-C."""
    done: Future[object] = Future()

    def load() -> None:
        try:
            done.set_result(work())
        except BaseException as error:
            done.set_exception(error)

    threading.Thread(target=load, daemon=True).start()
    while not done.done():
        wait([done], timeout=0.1)  # on Windows, an endless wait is deaf to Ctrl-C
    done.result()
