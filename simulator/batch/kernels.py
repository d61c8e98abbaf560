"""One kernel for each game that asks for one: its rules, the match loop, and every player that compiles."""

import operator
from functools import cache, reduce

from simulator.compiler.kernel import Kernel
from simulator.core.game import Map
from simulator.core.player import Player
from simulator.core.registry import find_game, player_entries
from simulator.core.vocabulary import Event
from simulator.match import loop
from simulator.players import script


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
    return Kernel(loop.loop_of(game).work, loop.Job, bindings, engine_modules(name))
