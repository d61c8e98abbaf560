"""Between a chunk and the job that plays it."""

from array import array

import numpy as np
from numpy.typing import NDArray

from simulator.batch.scenarios.plan import Pairing
from simulator.batch.work.job import AnyJob, Job, Recording, Rows
from simulator.core.game import FORFEIT_CODE, UNFINISHED_CODE
from simulator.core.primitives import ints, longs
from simulator.match.seats import Seat, slot_of
from simulator.storage.chunk import Chunk, Incident


def blank_rows(pairing: Pairing, count: int) -> Rows:
    deals, values = longs(count * pairing.game.maps.deal_size), longs(count * len(pairing.game.columns.names))
    return Rows(longs(count), bytearray(count), ints(count), deals, values)


def recorded_job(pairing: Pairing, chunk: Chunk) -> AnyJob:
    """It plays the chunk's events again. A forfeited match comes out as unfinished."""
    game, rows = pairing.game, blank_rows(pairing, len(chunk))
    rows.deals = array("q", chunk.deals.astype(np.int64).tobytes())
    rows.lengths = array("i", chunk.lengths.astype(np.int32).tobytes())
    recording = Recording(chunk.events or b"", game.vocabulary.events)
    slot = slot_of(game, {0: Seat(0, recording)}, pairing.has_bot, pairing.max_turns, bytearray())
    return Job(pairing.map.map, slot, rows, pairing.seed, chunk.first, len(chunk), recording)


def chunk_of(pairing: Pairing, job: AnyJob, events: bytes | None, incidents: tuple[Incident, ...]) -> Chunk:
    rows, count, game = job.rows, len(job.rows.outcomes), pairing.game
    deals = np.asarray(rows.deals).reshape(count, game.maps.deal_size)
    values = np.asarray(rows.values).reshape(count, len(game.columns.names))
    seeds, outcomes, lengths = np.asarray(rows.seeds), np.frombuffer(rows.outcomes, np.uint8), np.asarray(rows.lengths)
    return Chunk(pairing.number, job.first, seeds, outcomes, lengths, deals, values, events, incidents)


def contradicted(recorded: Chunk, now: Chunk) -> NDArray[np.bool_]:
    """For each match, whether it ended otherwise when its events were played again."""
    outcomes = np.where(recorded.outcomes == FORFEIT_CODE, UNFINISHED_CODE, recorded.outcomes)
    differs: NDArray[np.bool_] = (now.outcomes != outcomes) | (now.lengths != recorded.lengths)
    differs |= (now.columns != recorded.columns).any(axis=1)
    return differs
