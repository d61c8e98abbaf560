"""Where one worker plays its chunks."""

import mmap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from attrs import evolve

from simulator.batch.scenarios.plan import LOG_BYTES, ChunkRequest, Pairing
from simulator.batch.scenarios.restarts import life_of
from simulator.batch.work.chunk_jobs import blank_rows, chunk_of, recorded_job
from simulator.batch.work.execution import Compiled, Execution, Interpreted
from simulator.batch.work.job import AnyJob, Job, worker_of
from simulator.batch.work.kernels import kernel_of
from simulator.batch.work.relaying import relay_matches
from simulator.batch.work.traps import played_around_traps
from simulator.compiler.errors import CompileError, TrapError
from simulator.compiler.memory import NativeStruct
from simulator.match.line_up import Specs
from simulator.match.seats import KeptSeats, Seats, external_seats, make_seats, slot_of, started
from simulator.players.external import OutOfStepError, Pace, ProcessOptions
from simulator.storage.chunk import Chunk, Incident


class StoppedError(Exception):
    """The work was called off."""


class ChunkRunner:
    def __init__(self) -> None:
        # Compiled and interpreted code never share a player, since each keeps its own fields.
        self._kept_seats: dict[bool, KeptSeats] = {False: {}, True: {}}
        self._native_players: dict[int, NativeStruct] = {}
        self._log = cast(bytearray, mmap.mmap(-1, LOG_BYTES))  # takes memory only as it fills
        self._running: tuple[AnyJob, Execution] | None = None
        self._seats: Seats = {}
        self._out_of_step: set[Specs] = set()  # players of which one writes more than it is asked for
        self._is_stopped = False

    def play(self, request: ChunkRequest, compiled: bool) -> Chunk:
        """Any matches of a pairing go as they do in the whole run."""
        pairing = request.pairing
        if compiled:
            with suppress(CompileError, TrapError):  # on a cluster, a worker may lack Numba
                if pairing.has_external_player:
                    return self._relay(request, compiled=True)
                return played_around_traps(request, partial(self._play, compiled=True), self.interpret)
        request = evolve(request, pairing=_uncompiled(pairing))
        return self._relay(request, False) if request.pairing.has_external_player else self._play(request, False)

    def interpret(self, request: ChunkRequest, indexes: Sequence[int]) -> list[Chunk]:
        """Some of the request's matches, each as a chunk. A bot's process is started once for them all."""
        pairing = _uncompiled(request.pairing)
        if not pairing.has_external_player:
            return [self._play(evolve(request, first=index, count=1), False) for index in indexes]
        chunk = self._play(evolve(request, pairing=pairing, count=len(indexes)), False, indexes=indexes)
        return [evolve(chunk.only(offset), first=index) for offset, index in enumerate(indexes)]

    def _relay(self, request: ChunkRequest, compiled: bool) -> Chunk:
        pairing = request.pairing
        earlier = 0 if request.starts_afresh else request.first - life_of(pairing, request.first).start
        whole = evolve(request, first=request.first - earlier, count=earlier + request.count)
        chunk = None
        if pairing.players not in self._out_of_step:
            with suppress(OutOfStepError):
                chunk = self._play(whole, compiled, Pace.QUICK)
        if chunk is None:
            chunk = self._play(whole, compiled, Pace.STRICT)
            if any(incident.extra_lines for incident in chunk.incidents):
                self._out_of_step.add(pairing.players)
        return chunk.only(earlier, request.count) if earlier else chunk

    def _play(
        self, request: ChunkRequest, compiled: bool, pace: Pace = Pace.QUICK, indexes: Sequence[int] = ()
    ) -> Chunk:
        """Without an outside player, a trap ends the chunk early."""
        pairing = request.pairing
        options = ProcessOptions(pairing.turn_timeout, pace=pace, is_in_tournament=pairing.is_in_tournament)
        seats = self._seats = make_seats(pairing.game, pairing.players, options, self._kept_seats[compiled])
        log, external = self._log_for(request), external_seats(seats)
        slot = slot_of(pairing.game, seats, pairing.has_bot, pairing.max_turns, log)
        slot.private |= sum(1 << seat for seat, spec in enumerate(pairing.players) if spec.is_outside)
        job = Job(pairing.map.map, slot, blank_rows(pairing, request.count), pairing.seed, request.first, request.count)
        execution = self._prepare(pairing, job, compiled, [seat.relay for seat in external.values()])
        incidents: tuple[Incident, ...] = ()
        try:
            with started(seats):
                if external:
                    indexes = indexes or range(request.first, request.first + request.count)
                    incidents = tuple(
                        relay_matches(pairing, indexes, job, execution, external, self._check_not_stopped)
                    )
                else:
                    execution.run()
        except TrapError:
            self._kept_seats[True].clear()  # a player may have been stopped in the middle of anything
            self._native_players.clear()
            if external:
                raise
        self._check_not_stopped()
        events = bytes(log[: execution.live(slot).log_start]) if request.keeps_events else None
        times = {number: seat.player.times for number, seat in external.items()}
        chunk, done = evolve(chunk_of(pairing, job, events, incidents), answer_times=times), execution.live(job).done
        return chunk if done == request.count else chunk.only(0, done)

    def _log_for(self, request: ChunkRequest) -> bytearray:
        if not request.keeps_events:
            return bytearray()
        size = request.count * request.pairing.max_turns
        return self._log if size <= LOG_BYTES else cast(bytearray, mmap.mmap(-1, size))

    def refold(self, pairing: Pairing, chunk: Chunk, compiled: bool) -> Chunk:
        """Play a chunk's events again. No event tells of a forfeit, so such a match comes out as unfinished."""
        job = recorded_job(pairing, chunk)
        try:
            self._prepare(pairing, job, compiled, [job.recording]).run()
        except TrapError:
            return self.refold(pairing, chunk, compiled=False)
        self._check_not_stopped()
        return chunk_of(pairing, job, None, ())

    def stop(self) -> None:
        """Call off the work, from any thread."""
        self._is_stopped = True
        if running := self._running:
            job, execution = running
            execution.live(job.slot).max_turns = execution.live(job).count = 0
        for seat in self._seats.values():
            seat.kill()

    def _prepare(self, pairing: Pairing, job: AnyJob, compiled: bool, own_players: Iterable[object]) -> Execution:
        """`own_players` are those that serve this job alone."""
        execution: Execution
        if compiled:
            parts = (job.slot, job.rows, *own_players)
            execution = Compiled(kernel_of(pairing.game_name), job, parts, self._native_players)
        else:
            execution = Interpreted(worker_of(pairing.game), job)
        self._running = job, execution
        self._check_not_stopped()
        return execution

    def _check_not_stopped(self) -> None:
        if self._is_stopped:
            raise StoppedError


def _uncompiled(pairing: Pairing) -> Pairing:
    human, bot = (spec.as_given for spec in pairing.players)
    return evolve(pairing, players=(human, bot))
