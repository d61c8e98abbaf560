"""One kernel for each game that asks for one: its rules, the match loop, and every player that compiles."""

import operator
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache, reduce

from simulator.batch.scenarios.plan import Pairing
from simulator.compiler.kernel import Kernel
from simulator.core.game import Map
from simulator.core.player import Player
from simulator.core.registry import find_game, player_entries
from simulator.core.vocabulary import Event
from simulator.match import loop
from simulator.players import script
from simulator.players.specs import BuiltIn, Nobody, ScriptSpec


def engine_modules(game: str) -> list[str]:
    """All the source that a game's kernel is made of."""
    return ["simulator.core", loop.__name__, script.__name__, *find_game(game).compiled]


def compiled_players(game: str) -> list[str]:
    """The named players that lie in the packages which the game lets batches compile."""
    packages = tuple(f"{package}." for package in find_game(game).compiled)
    return [name for name, entry in player_entries(game).items() if f"{entry.module}.".startswith(packages)]


@cache
def kernel_of(name: str) -> Kernel:
    game = find_game(name)
    classes = [script.Script, *(player_entries(name)[player].load() for player in compiled_players(name))]
    bindings = {Map: game.maps.map_type, Event: type(game.vocabulary.invalid), Player: reduce(operator.or_, classes)}
    return Kernel(loop.loop_of(game).work, loop.Job, bindings, name)


def can_compile(pairing: Pairing) -> bool:
    names = compiled_players(pairing.game_name)
    is_plain = all(
        isinstance(each, ScriptSpec | Nobody) or getattr(each, "name", None) in names for each in pairing.players
    )
    return is_plain and bool(pairing.game.compiled)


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
