"""Decides whether compiling pays, and whether worker processes do."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from attrs import evolve, frozen

from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.kernels import can_compile, kernel_of, load_kernel
from simulator.batch.work.runner import ChunkRunner
from simulator.compiler.errors import CompileError
from simulator.core.errors import Note
from simulator.core.registry import find_game, player_entries
from simulator.players.external import ProcessOptions
from simulator.players.own_python import has_outlived_an_edit
from simulator.players.specs import PythonSpec
lazy from simulator.batch.work.linking.linked_spec import link

# Interpreted work that takes longer than this is worth ...
LOAD_SECONDS = 0.7  # loading a kernel
COMPILE_SECONDS = 8.0  # compiling one, which later runs gain from too
BOT_COMPILE_SECONDS = 2.5  # compiling a user's typed bot
NOTES_SECONDS = 30.0  # the same, where a saved run would lose the bot's notes by it
PROCESS_SECONDS = 1.0  # starting worker processes

QUICKEST_MATCH_SECONDS = 30e-6
SLOWEST_TURN_SECONDS = 100e-6
EXTERNAL_MATCH_SECONDS = 1e-3  # what compiling spares in a match of an outside player, which no trial starts
TYPED_MATCH_SECONDS = 3e-3  # likewise, if the player is compiled too
TRIAL_SECONDS = 0.02
TRIAL_TURNS = 1000
TRIAL_PAIRINGS = 4


@frozen
class Engines:
    compiled: Mapping[Pairing, Pairing]  # each as the workers are to play it, with its typed bots linked
    uses_processes: bool

    def task(self, request: ChunkRequest) -> tuple[ChunkRequest, bool]:
        """What to hand to a worker, and whether it is to run compiled."""
        pairing = self.compiled.get(request.pairing)
        return evolve(request, pairing=pairing or request.pairing), pairing is not None

    @property
    def wholly_compiled(self) -> int:
        """The number of pairings that are compiled, with any typed bots that they have."""
        return sum(not each.has_only_typed_bots for each in self.compiled.values())


def choose_engines(
    pairings: Sequence[Pairing], compile: bool | None, note: Note, warn: Note, is_saved: bool = False
) -> Engines:
    """Whatever is to run compiled is compiled by the time this returns."""
    compiled: dict[Pairing, Pairing] = {}
    interpreted_seconds, note, warn = 0.0, cache(note), cache(warn)  # each thing is said once
    for game in dict.fromkeys(pairing.game_name for pairing in pairings):
        able = [pairing for pairing in pairings if pairing.game_name == game and can_compile(pairing)]
        if compile and not find_game(game).compiled:
            warn(f"{game} runs interpreted, which is slower: its Game names no packages as `compiled`")
        seconds = 0.0 if compile else _estimate(able)
        is_wanted = is_worth_compiling(game, seconds) if compile is None else compile
        if able and is_wanted and load_kernel(game, note, warn, _maps_and_players(able)):
            compiled |= _with_bots_linked(able, bool(compile), is_saved, note, warn)
        else:
            interpreted_seconds += _estimate(able) if compile else seconds
    if has_outlived_an_edit(_modules_of(pairings)):
        return Engines(compiled, uses_processes=False)  # they would play by other rules than this process has loaded
    if any(compiled.get(pairing, pairing).has_external_player for pairing in pairings):
        return Engines(compiled, uses_processes=True)
    others = [pairing for pairing in pairings if not can_compile(pairing)]
    return Engines(compiled, interpreted_seconds + _estimate(others) > PROCESS_SECONDS)


def is_worth_compiling(game: str, seconds: float) -> bool:
    """Where compiling cannot work, trying takes no time, and tells the user why."""
    try:
        return seconds > LOAD_SECONDS and (seconds > COMPILE_SECONDS or kernel_of(game).is_ready)
    except CompileError:
        return True


def _modules_of(pairings: Sequence[Pairing]) -> Iterator[str]:
    for game in {pairing.game for pairing in pairings}:
        yield from (game.reduce.__module__, *(entry.module for entry in player_entries(game.name).values()))


def _maps_and_players(pairings: Sequence[Pairing]) -> Iterator[object]:
    yield from {id(each.map): each.map.map for each in pairings}.values()
    for spec in {spec for each in pairings for spec in each.players if spec.built_in}:
        yield spec.make(pairings[0].game, 0, ProcessOptions())


def _with_bots_linked(
    pairings: Sequence[Pairing], is_forced: bool, is_saved: bool, note: Note, warn: Note
) -> dict[Pairing, Pairing]:
    """Against a text bot or a program the pipe takes most of the time, so there a typed bot stays in its process."""
    typed = [each for each in pairings if each.has_only_typed_bots]
    seconds: dict[tuple[str, str], float] = defaultdict(float)  # by class
    specs: dict[PythonSpec, tuple[str, str]] = {}
    for pairing in typed:
        for player in pairing.players:
            if spec := player.python_class:
                specs[spec] = spec.path, spec.class_name
                seconds[specs[spec]] += pairing.matches * TYPED_MATCH_SECONDS
    noting = {spec for spec in specs if is_saved and spec.has_notes}
    for spec in noting:
        if not is_forced and seconds[specs[spec]] <= NOTES_SECONDS:
            del specs[spec]
    forms = {pairing: pairing for pairing in pairings}
    if specs:
        worthwhile = [spec for spec in specs if is_forced or seconds[specs[spec]] > BOT_COMPILE_SECONDS]
        linked = link(pairings[0].game, sorted(specs, key=specs.__getitem__), worthwhile, note, warn)
        if noting & linked.keys():
            warn("Compiled matches keep no notes. To see them, play a match's seed again, or give --interpret.")
        for pairing in typed:
            human, bot = (linked.get(spec, spec) for spec in pairing.players)
            if not (form := evolve(pairing, players=(human, bot))).has_external_player:
                forms[pairing] = form
    return forms


def _estimate(pairings: Sequence[Pairing]) -> float:
    external = sum(
        each.matches * (TYPED_MATCH_SECONDS if each.has_only_typed_bots else EXTERNAL_MATCH_SECONDS)
        for each in pairings
        if each.has_external_player
    )
    return external + _tried([each for each in pairings if not each.has_external_player])


def _tried(pairings: Sequence[Pairing]) -> float:
    """Seconds to interpret them, from a short trial unless the answer is plain."""
    matches = sum(pairing.matches for pairing in pairings)
    least = matches * QUICKEST_MATCH_SECONDS
    most = sum(pairing.matches * pairing.max_turns for pairing in pairings) * SLOWEST_TURN_SECONDS
    if least > COMPILE_SECONDS or most < LOAD_SECONDS:
        return least
    runner, sample = ChunkRunner(), pairings[:: -(-len(pairings) // TRIAL_PAIRINGS)]
    return (
        matches
        * sum(_seconds_a_match(runner, pairing, TRIAL_SECONDS / len(sample)) for pairing in sample)
        / len(sample)
    )


def _seconds_a_match(runner: ChunkRunner, pairing: Pairing, budget: float) -> float:
    short = evolve(pairing, max_turns=min(pairing.max_turns, TRIAL_TURNS))
    runner.play(ChunkRequest(short, 0, 0, False), compiled=False)  # making the players is no part of a match
    spent = estimate = 0.0
    played = 0
    while spent <= budget and played < pairing.matches:
        began = time.thread_time()
        turns = int(runner.play(ChunkRequest(short, played, 1, False), compiled=False).lengths[0])
        seconds = time.thread_time() - began
        estimate += seconds * (pairing.max_turns / turns if turns == TRIAL_TURNS else 1)
        spent, played = spent + seconds, played + 1
    return estimate / played
