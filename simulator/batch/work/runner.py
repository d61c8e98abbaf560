"""Where one worker plays its chunks: its players, their buffers, and the job at hand."""

import mmap
from array import array
from contextlib import ExitStack
from typing import Any, cast

import numpy as np

from simulator.batch.scenarios.plan import FIRST_MATCHES, LOG_BYTES, ChunkRequest, Pairing
from simulator.batch.work.kernels import kernel_of
from simulator.compiler.memory import NativeStruct
from simulator.core.errors import InputError
from simulator.core.game import FORFEIT_CODE, SEATS
from simulator.core.player import Player
from simulator.core.primitives import ints, longs
from simulator.match.loop import Job, loop_of
from simulator.players.external import ExternalPlayer, ProcessOptions
from simulator.players.script import Script
from simulator.storage.chunk import Chunk, Incident

MUTE_MATCHES = 2  # waiting for a program that never answers is slow, so it gets fewer tries


class StoppedError(Exception):
    """The work was called off."""


class ChunkRunner:
    def __init__(self) -> None:
        self._players: dict[object, Player] = {}
        self._native_copies: dict[int, NativeStruct] = {}
        self._programs = ExitStack()
        self._log = cast(bytearray, mmap.mmap(-1, LOG_BYTES))  # takes memory only as it fills
        self._running: Any = None
        self._is_stopped = False

    def play(self, request: ChunkRequest, compiled: bool) -> Chunk:
        pairing = request.pairing
        players = (self._player(pairing, 0, compiled), self._player(pairing, 1, compiled))
        job = _job(pairing, players, request.count, self._log)
        job.run_seed, job.first, job.keeps_log = pairing.seed, request.first, request.keeps_events
        incidents = (
            self._play_outsiders(job, request) if pairing.has_external_player else self._work(job, pairing, compiled)
        )
        events = bytes(self._log[: job.logged]) if request.keeps_events else None
        return _chunk(job, pairing, request.first, events, incidents)

    def refold(self, pairing: Pairing, chunk: Chunk, compiled: bool) -> Chunk:
        """Fold a chunk's events again. A match that the rules do not end gets the outcome 0."""
        nobody = self._player(pairing, None, compiled)
        job = _job(pairing, (nobody, nobody), len(chunk), bytearray(chunk.events or b""))
        job.refolds = True
        job.deals = array("q", chunk.deals.astype(np.int64).tobytes())
        job.lengths = array("i", chunk.lengths.astype(np.int32).tobytes())
        return _chunk(job, pairing, chunk.first, None, self._work(job, pairing, compiled))

    def stop(self) -> None:
        """Call off the work, from any thread."""
        self._is_stopped = True
        if running := self._running:
            running.max_turns = running.count = 0
        for player in list(self._players.values()):
            if isinstance(player, ExternalPlayer):
                player.kill()

    def close(self) -> None:
        self._programs.close()

    def _player(self, pairing: Pairing, seat: int | None, compiled: bool) -> Player:
        """A player is made once. Compiled and interpreted code never share one, since each keeps its own fields."""
        spec = None if seat is None else pairing.players[seat]
        key = (pairing.game_name, spec, seat, compiled)
        if key not in self._players:
            player = spec.make(pairing.game, seat or 0, ProcessOptions(pairing.turn_timeout)) if spec else None
            self._players[key] = player = player or Script.of((), pairing.game.vocabulary)
            if isinstance(player, ExternalPlayer):
                self._check_not_stopped()
                self._programs.enter_context(player)
        return self._players[key]

    def _work(self, job: Job[Any, Any], pairing: Pairing, compiled: bool) -> tuple[Incident, ...]:
        if compiled:
            kernel = kernel_of(pairing.game_name)
            placed = kernel.place(job, self._native_copies)
            self._watch(placed.fields)
            kernel.run(placed)
            job.logged = placed.fields.logged
        else:
            self._watch(job)
            loop_of(pairing.game).work(job)
        self._check_not_stopped()
        return ()

    def _play_outsiders(self, job: Job[Any, Any], request: ChunkRequest) -> tuple[Incident, ...]:
        game, play_match = request.pairing.game, loop_of(request.pairing.game).play_match
        externals = {seat: player for seat, player in enumerate(job.players) if isinstance(player, ExternalPlayer)}
        incidents: list[Incident] = []
        self._watch(job)
        for offset in range(request.count):
            play_match(job)
            self._check_not_stopped()
            failed = next((seat for seat, player in externals.items() if player.fault), None)
            if failed is not None:
                job.outcomes[offset] = FORFEIT_CODE
            for seat, player in externals.items():
                if fault := player.fault:
                    incidents.append(Incident(offset, seat, tuple(player.invalid), fault.reason, fault.details))
                    if request.first == 0 and not request.pairing.allows_forfeits:
                        _give_up_on_hopeless(request.pairing, seat, incidents, fault.was_mute)
                elif player.invalid:
                    incidents.append(Incident(offset, seat, tuple(player.invalid)))
                player.end(game.outcomes[job.outcomes[offset]], failed)
        return tuple(incidents)

    def _watch(self, running: Any) -> None:
        self._running = running
        self._check_not_stopped()

    def _check_not_stopped(self) -> None:
        if self._is_stopped:
            raise StoppedError


def _give_up_on_hopeless(pairing: Pairing, seat: int, incidents: list[Incident], was_mute: bool) -> None:
    last = incidents[-1]
    played = last.offset + 1
    forfeits = sum(incident.seat == seat and incident.forfeit is not None for incident in incidents)
    if forfeits == played and played >= (MUTE_MATCHES if was_mute else FIRST_MATCHES):
        cause = f"the {SEATS[seat]} forfeited each of its first {played} matches: it {last.forfeit}\n{last.details}"
        raise InputError(cause.rstrip(), source=pairing.players[seat].label)


def _job(pairing: Pairing, players: tuple[Player, Player], count: int, log: bytearray) -> Job[Any, Any]:
    game = pairing.game
    return Job(
        map=pairing.map.map,
        players=players,
        has_bot=pairing.has_bot,
        events=game.vocabulary.events,
        max_turns=pairing.max_turns,
        seeds=longs(count),
        outcomes=bytearray(count),
        lengths=ints(count),
        deals=longs(count * game.maps.deal_size),
        columns=longs(count * len(game.columns.names)),
        log=log,
        count=count,
    )


def _chunk(job: Job[Any, Any], pairing: Pairing, first: int, events: bytes | None, incidents: Any) -> Chunk:
    count, game = len(job.outcomes), pairing.game
    deals = np.asarray(job.deals).reshape(count, game.maps.deal_size)
    columns = np.asarray(job.columns).reshape(count, len(game.columns.names))
    seeds, outcomes, lengths = np.asarray(job.seeds), np.frombuffer(job.outcomes, np.uint8), np.asarray(job.lengths)
    return Chunk(pairing.number, first, seeds, outcomes, lengths, deals, columns, events, incidents)
