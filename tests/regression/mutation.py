"""Mutation score of the golden replays: `uv run --with cosmic-ray python -m tests.regression.mutation dungeon`.

Cosmic Ray makes the mutants. Each is loaded in a forked process, which verifies the replays until one fails. No file
is changed. Every survivor is printed.
"""

import os
import resource
import signal
import sys
import warnings
from collections import Counter
from importlib.machinery import SourceFileLoader
from pathlib import Path

from simulator.core.registry import game_names
from simulator.match.verify import verify_replay

ROOT = Path(__file__).parents[2]
RULES = {
    "dungeon": ("rules", "sight", "patches", "board", "records", "text"),
    "fountain": ("rules", "hazards", "setup", "cavern", "records", "text"),
}
# These are no rules of play: they serve bots, saved runs, the deal, or the writing and refusing of maps.
OTHER_FUNCTIONS = {
    *("near_centre", "only", "value_at", "position", "code", "column_values"),
    *("layout", "fits", "_the_one", "find_regions"),
}
OTHER_CONSTANTS = ("CENTRE", "_WEST_EDGE", "_HAS_WEST", "_NOT_PLACED")
SURVIVED, KILLED, BROKEN = range(3)


def mutants(path):
    """Each as the name of its function, its line's number, and the whole source."""
    from cosmic_ray.ast import ast_nodes, get_ast
    from cosmic_ray.ast.ast_query import ASTQuery
    from cosmic_ray.mutating import mutate_code
    from cosmic_ray.plugins import get_operator, operator_names

    source = path.read_text("utf-8")
    nodes = list(ast_nodes(get_ast(source)))
    for operator in (kind() for kind in map(get_operator, sorted(operator_names())) if not kind.arguments()):
        places = [(node, start) for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (node, (line, _)) in enumerate(places):
            function = ASTQuery(node).get_definition_name()
            if function not in OTHER_FUNCTIONS and not source.splitlines()[line - 1].startswith(OTHER_CONSTANTS):
                yield function, line, mutate_code(source, operator, occurrence)


def fate(game, path, source, replays):
    """A mutant that cannot even be imported is broken, and counts for nothing."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return KILLED if status < 0 else status
    status, get_code = BROKEN, SourceFileLoader.get_code
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 2)
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        SourceFileLoader.get_code = lambda self, name: (
            compile(source, path, "exec") if self.path == str(path) else get_code(self, name)
        )
        __import__(f"simulator.games.{game}")
        status = KILLED
        for replay in replays:
            verify_replay(replay)
        status = SURVIVED
    finally:
        os._exit(status)


def main(game, *modules):
    assert game in game_names()  # this also reads the entry points once, for every child
    warnings.simplefilter("ignore", SyntaxWarning)
    replays, fates = sorted((ROOT / "replays" / game).glob("*.jsonl")), Counter()
    for module in modules or RULES[game]:
        path = ROOT / "simulator" / "games" / game / f"{module}.py"
        assert fate(game, path, path.read_text("utf-8"), replays) == SURVIVED, "the replays fail without a mutant"
        for function, line, source in mutants(path):
            fates[found := fate(game, path, source, replays)] += 1
            if found == SURVIVED:
                print(f"{module}:{line} {function}: {source.splitlines()[line - 1].strip()}", flush=True)
    print(f"{fates[KILLED]} killed, {fates[SURVIVED]} survived, {fates[BROKEN]} could not be imported")


if __name__ == "__main__":
    main(*sys.argv[1:])
