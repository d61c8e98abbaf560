"""Decides whether compiling pays, and whether worker processes do."""

import time
from collections.abc import Sequence

from attrs import evolve, frozen

from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.kernels import can_compile, kernel_of
from simulator.batch.work.runner import ChunkRunner

# Interpreted work that takes longer than this is worth ...
LOAD_SECONDS = 0.7  # loading a kernel
COMPILE_SECONDS = 8.0  # compiling one, which later runs gain from too
PROCESS_SECONDS = 1.0  # starting worker processes

QUICKEST_MATCH_SECONDS = 30e-6
SLOWEST_TURN_SECONDS = 100e-6
EXTERNAL_MATCH_SECONDS = 1e-3  # what compiling spares in a match of an outside player, which no trial starts
TRIAL_SECONDS = 0.02
TRIAL_TURNS = 1000
TRIAL_PAIRINGS = 4


@frozen
class Engines:
    compiled: frozenset[Pairing]
    uses_processes: bool

    @property
    def games(self) -> list[str]:
        return sorted({pairing.game_name for pairing in self.compiled})


def choose_engines(pairings: Sequence[Pairing], compile: bool | None) -> Engines:
    compiled: set[Pairing] = set()
    interpreted_seconds = 0.0
    for game in dict.fromkeys(pairing.game_name for pairing in pairings):
        able = [pairing for pairing in pairings if pairing.game_name == game and can_compile(pairing)]
        seconds = 0.0 if compile else _estimate(able)
        if able and (is_worth_compiling(game, seconds) if compile is None else compile):
            compiled.update(able)
        else:
            interpreted_seconds += seconds
    others = [pairing for pairing in pairings if not can_compile(pairing)]
    if any(pairing.has_external_player for pairing in pairings):
        return Engines(frozenset(compiled), uses_processes=True)
    return Engines(frozenset(compiled), interpreted_seconds + _estimate(others) > PROCESS_SECONDS)


def is_worth_compiling(game: str, seconds: float) -> bool:
    return seconds > LOAD_SECONDS and (seconds > COMPILE_SECONDS or kernel_of(game).is_ready)


def _estimate(pairings: Sequence[Pairing]) -> float:
    external = sum(pairing.matches for pairing in pairings if pairing.has_external_player)
    return external * EXTERNAL_MATCH_SECONDS + _tried([each for each in pairings if not each.has_external_player])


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
