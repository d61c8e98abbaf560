"""One seat's turns in a saved run's chunks, as a learning agent would have met them."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from attrs import define
from numpy.typing import NDArray

from simulator.batch.scenarios.plan import Pairing
from simulator.batch.work.chunk_jobs import chunk_of, contradicted, recorded_job
from simulator.batch.work.execution import Compiled, Execution, Interpreted
from simulator.batch.work.job import AnyJob, Recording, worker_of
from simulator.batch.work.kernels import loop_bindings
from simulator.compiler.kernel import Kernel
from simulator.compiler.memory import NativeStruct
from simulator.core.errors import InputError
from simulator.core.game import PLAYING, AnyGame
from simulator.core.observations import SeatMemory
from simulator.core.player import Player
from simulator.core.primitives import Ints, ints
from simulator.core.result import result_of
from simulator.match.loop import Relay, samples_of
from simulator.match.observing import ObservationRows, arrays_of, blank_rows, ending_for, observations_of
from simulator.storage.chunk import Chunk

BLOCK_ROWS = 1 << 14
Block = dict[str, NDArray[Any]]  # some rows of some of the arrays


@define
class Walk:
    """A chunk's matches, played again with a relay in one seat."""

    job: AnyJob
    recording: Recording[Any]
    relay: Relay[Any, Any]
    memory: SeatMemory
    seat: int
    rows: ObservationRows
    codes: bytearray  # of the events that answered the rows
    steps: Ints  # for each match, as are the next two
    rewards: Ints
    terminated: bytearray
    filled: int = 0
    last_code: int = 0


@cache
def walker_of(game: AnyGame) -> Callable[[Walk], None]:
    """The function returns when the rows are full or the matches are done. It compiles."""
    work, has_left = worker_of(game), observations_of(game).has_left

    def walk_on(walk: Walk) -> None:
        job, relay, recording = walk.job, walk.relay, walk.recording
        while walk.filled < len(walk.codes) and job.done < len(walk.steps):
            number, job.count = job.done, job.done + 1
            work(job)
            if job.done > number:
                job.slot.relayed = 1 << walk.seat
                is_out = has_left(job.slot.state, walk.seat)
                walk.rewards[number], walk.terminated[number] = ending_for(walk.seat, job.slot.result, is_out)
            elif recording.position == recording.end:
                job.slot.relayed = 0  # the seat has no more to say, so the match ends as unfinished
            else:
                if walk.steps[number]:
                    walk.memory.hear(relay.events[walk.last_code], relay.reply)
                else:
                    walk.memory.begin(relay.reply)
                walk.rows.write(walk.filled, walk.memory, relay.reply)
                walk.codes[walk.filled] = walk.last_code = relay.code = recording.codes[recording.position]
                recording.position += 1
                walk.steps[number] += 1
                walk.filled += 1

    return walk_on


@cache
def walk_kernel_of(game: AnyGame) -> Kernel:
    bindings = loop_bindings(game) | {SeatMemory: observations_of(game).memory, Player: Recording | Relay}
    return Kernel(walker_of(game), Walk, bindings, f"{game.name} transitions")


def blocks_of(pairing: Pairing, chunk: Chunk, seat: int, kind: str, compiled: bool) -> Iterator[Block]:
    game, job, count = pairing.game, recorded_job(pairing, chunk), len(chunk)
    assert job.recording is not None
    relay, rows = Relay(game.vocabulary.events, samples_of(game)[2]), blank_rows(game, kind, BLOCK_ROWS)
    job.slot.players, job.slot.relayed = (job.recording, relay) if seat else (relay, job.recording), 1 << seat
    memory, codes = observations_of(game).memory.many(1, [pairing.map.map])[0], bytearray(BLOCK_ROWS)
    walk = Walk(job, job.recording, relay, memory, seat, rows, codes, ints(count), ints(count), bytearray(count))
    copies: dict[int, NativeStruct] = {}
    execution: Execution = (
        Compiled(walk_kernel_of(game), walk, [job], copies) if compiled else Interpreted(walker_of(game), walk)
    )
    actions = np.full(256, -1, np.int8)  # which is what an invalid command stays
    actions[[event.code for event in game.vocabulary.commands.values()]] = range(len(game.vocabulary.commands))
    (observations, masks), live = arrays_of(game, rows), execution.live(walk)
    while execution.live(job).done < count:
        live.filled = 0
        execution.run()
        chosen = actions[np.frombuffer(codes, np.uint8, live.filled)]
        yield {"observations": observations[: live.filled], "action_masks": masks[: live.filled], "actions": chosen}
    copies.clear()  # they refer to each other, and would hold their buffers until Python looks for cycles
    if contradicted(chunk, chunk_of(pairing, job, None, ())).any():
        raise InputError("today's rules contradict this run; `simulator verify` says where")
    yield _endings(walk, pairing, chunk, seat)


def _endings(walk: Walk, pairing: Pairing, chunk: Chunk, seat: int) -> Block:
    steps, rewards, terminated = np.asarray(walk.steps), np.asarray(walk.rewards), np.frombuffer(walk.terminated, bool)
    for incident in chunk.incidents:  # which no event tells
        if incident.forfeit and not terminated[incident.offset]:
            result = result_of(pairing.game.losers, pairing.has_bot, PLAYING, False, incident.seat)
            rewards[incident.offset], terminated[incident.offset] = ending_for(seat, result, is_out=False)
    is_last = np.zeros(steps.sum(), bool)
    is_last[np.cumsum(steps)[steps > 0] - 1] = True
    return {
        "rewards": (np.repeat(rewards, steps) * is_last).astype(np.float32),
        "terminated": np.repeat(terminated, steps) & is_last,
        "truncated": np.repeat(~terminated, steps) & is_last,
        "matches": np.repeat(pairing.match_number(chunk.first) + np.arange(len(chunk)), steps),
    }
