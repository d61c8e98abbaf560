"""Interpreted and compiled play give the same events, for every game and player that compiles."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.kernels import compiled_players, kernel_of
from simulator.batch.work.runner import ChunkRunner
from simulator.core import chance
from simulator.core.registry import find_game, game_names
from simulator.players.specs import BuiltIn, Nobody, ScriptSpec
from simulator.storage.maps import MapSpec, read_map
from tests.support import cli, write

COMPILED_GAMES = [name for name in game_names() if find_game(name).compiled]
CROWDED = {
    "dungeon": "win 70\n" + "GGGG.GGGG.GG\n" * 8 + "E.#\n .",
    "fountain": "arrows 30\n" + "M.M..A.M.M.\n" * 5 + "...M.E....F\n" + ".M...P..M.M\n" * 6,
}
RUNNER = ChunkRunner()  # one for all examples, so whatever a match leaves behind in a player would show


def players(game):
    named = st.sampled_from([BuiltIn(name, name) for name in compiled_players(game.name)])
    commands = st.lists(st.sampled_from([*game.vocabulary.commands, "nonsense"]), min_size=1, max_size=30).map(tuple)
    return st.one_of(named, named, st.builds(ScriptSpec, st.just("script"), commands, st.booleans()))


def maps(game):
    crowded = [MapSpec("crowded", game.maps.read(CROWDED[game.name]))] if game.name in CROWDED else []
    return st.sampled_from([*(read_map(game, name) for name in game.maps.built_in), *crowded])


@pytest.mark.parametrize("name", COMPILED_GAMES)
@settings(max_examples=150)
@given(data=st.data(), seed=st.integers(0, 10**15 - 1), first=st.integers(0, 10**12), max_turns=st.integers(1, 500))
def test_both_engines_give_the_same_events(name, data, seed, first, max_turns):
    game = find_game(name)
    bot = data.draw(players(game) | st.just(Nobody())) if len(game.seats) > 1 else Nobody()
    pairing = Pairing(1, 1, "", name, data.draw(maps(game)), (data.draw(players(game)), bot), 3, seed, max_turns)
    request = ChunkRequest(pairing, first, 3, keeps_events=True)
    interpreted, compiled = ChunkRunner().play(request, compiled=False), RUNNER.play(request, compiled=True)
    assert compiled.events == interpreted.events
    for table in ("seeds", "outcomes", "lengths", "deals", "columns"):
        assert np.array_equal(getattr(compiled, table), getattr(interpreted, table))
    assert np.array_equal(RUNNER.refold(pairing, interpreted, compiled=True).columns, interpreted.columns)


@pytest.mark.parametrize("name", COMPILED_GAMES)
def test_a_change_to_a_loaded_rule_or_constant_gives_the_game_another_kernel(name, monkeypatch):
    kernel_of(name).load()
    for change in [(find_game(name).reduce, "__code__", (lambda *_: 0).__code__), (chance, "_STEP", 1)]:
        monkeypatch.setattr(*change)
        assert not kernel_of.__wrapped__(name).is_ready
        monkeypatch.undo()
    assert kernel_of.__wrapped__(name).is_ready


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        ("fountain", ["EF" + "." * 7, *["P" * 9] * 8]),
        ("dungeon", ["name full", "win 1", "#" * 70, "#E.." + "G" * 65 + "#", *["#" + "G" * 68 + "#"] * 3, "#" * 70]),
    ],
)
def test_a_map_that_fills_every_bit_of_a_word_is_compiled_too(game, rows):
    run = ("run", game, "--map", write("map.txt", "\n".join(rows)), "--matches", 5, "--max-turns", 50, "--json")
    compiled = cli(*run, "--compile")
    assert compiled.stderr.endswith(", compiled.\n")
    assert compiled.stdout == cli(*run, "--interpret").stdout
