"""One kernel for each game that asks for one: its rules, the match loop, and every player that compiles."""

import operator
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache, reduce

from simulator.batch.scenarios.plan import Pairing
from simulator.batch.work import job
from simulator.compiler.kernel import Kernel
from simulator.compiler.shapes import is_plain, shape_of
from simulator.core.game import AnyGame, Map, Reply, Setup, State
from simulator.core.player import Player
from simulator.core.registry import find_game, player_entries
from simulator.core.vocabulary import Event
from simulator.match import loop
from simulator.players import script
from simulator.players.specs import BuiltIn


def engine_modules(game: str) -> list[str]:
    """All the source that a game's kernel is made of."""
    return ["simulator.core", loop.__name__, job.__name__, script.__name__, *find_game(game).compiled]


def compiled_players(game: str) -> list[str]:
    """The named players that lie in the packages which the game lets batches compile."""
    packages = tuple(f"{package}." for package in find_game(game).compiled)
    return [name for name, entry in player_entries(game).items() if f"{entry.module}.".startswith(packages)]


def loop_bindings(game: AnyGame, *other_players: type) -> dict[object, object]:
    """What the loop's type variables stand for in a game."""
    built_in = [player_entries(game.name)[player].load() for player in compiled_players(game.name)]
    players = reduce(operator.or_, [script.Script, loop.Relay, *other_players, *built_in])
    own: dict[object, object] = dict(zip((Setup, State, Reply), map(type, loop.samples_of(game)), strict=True))
    return {Map: game.maps.map_type, Event: type(game.vocabulary.invalid), Player: players, **own}


@cache
def kernel_of(name: str) -> Kernel:
    game = find_game(name)
    return Kernel(job.worker_of(game), job.Job, loop_bindings(game, job.Recording), name)


def can_compile(pairing: Pairing) -> bool:
    """An outside player's replies must be such that Python can read them back from compiled code."""
    game, names = pairing.game, compiled_players(pairing.game_name)
    if not game.compiled:
        return False
    if pairing.has_external_player and not is_plain(shape_of(type(loop.samples_of(game)[2]), {})):
        return False
    return all(each.built_in in names for each in pairing.players if each.built_in)


def player_modules(pairing: Pairing) -> list[str]:
    """The installed source that decides a pairing's matches."""
    named = [
        player_entries(pairing.game_name)[each.name].module for each in pairing.players if isinstance(each, BuiltIn)
    ]
    return [*engine_modules(pairing.game_name), pairing.game.reduce.__module__, *named]


def load_kernel(game: str, note: Callable[[str], None]) -> None:
    """On a thread of its own, because LLVM does not stop for Ctrl-C."""
    kernel = kernel_of(game)
    if not kernel.is_ready:
        note(f"Compiling {game}. That takes some seconds, and is needed only once.")
    done: Future[object] = Future()

    def load() -> None:
        try:
            done.set_result(kernel.load())
        except BaseException as error:
            done.set_exception(error)

    threading.Thread(target=load, daemon=True).start()
    while not done.done():
        wait([done], timeout=0.1)  # on Windows, an endless wait is deaf to Ctrl-C
    done.result()
