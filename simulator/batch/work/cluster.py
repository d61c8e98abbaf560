"""Workers on a Dask cluster. They need this package, and nothing of the scenario but what each request carries."""

import asyncio
import contextlib
import hashlib
import logging
import os
import pickle
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import cache
from typing import Any, cast

lazy from distributed import KilledWorker

from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.kernels import play_digest
from simulator.batch.work.runner import ChunkRunner
from simulator.batch.work.workers import PerThread
from simulator.compiler.digest import source_digest
from simulator.core.errors import InputError, Note
from simulator.core.limits import check_range
from simulator.storage.chunk import Chunk

CONNECT_SECONDS = 3
WAIT_FOR_WORKER_SECONDS = 20
RECOUNT_SECONDS = 0.5
MOST_TRIES = 25  # Dask gives a task up at the fourth death under it. A chunk that outlasts so many is their cause.
_PACKAGE = source_digest(["simulator"])

Players = tuple[tuple[str, str], ...]  # each game, with each of its named players


class ClusterWorkers:
    def __init__(self, address: str, pairings: Sequence[Pairing], note: Note) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--cluster needs Dask: install this package with the extra [cluster]") from None
        for name in ("distributed", "distributed.client"):  # each has a level of its own
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address, self._note = address, note
        self._run = os.urandom(8).hex()
        players = {(each.game_name, spec.built_in or "") for each in pairings for spec in each.players}
        self._code = tuple(sorted(players)), _digest.__wrapped__(tuple(sorted(players)))
        self._threads, self._counted_at = 1, -RECOUNT_SECONDS
        with _explained(address, "this is no scheduler's address, such as tcp://127.0.0.1:8786"):
            check_range("the port", distributed.comm.get_address_host_port(address)[1], 1, 65_535)
        with _explained(address, "cannot reach a Dask scheduler"):
            self._client: Any = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        try:
            with _explained(address, f"no worker joined the scheduler within {WAIT_FOR_WORKER_SECONDS} s"):
                if not self._client.nthreads():
                    note(f"Waiting for a worker to join {address}; `dask worker` starts one.")
                self._client.wait_for_workers(1, timeout=WAIT_FOR_WORKER_SECONDS)
            with _explained(address, "a worker cannot run this package"):
                self._client.run(_check_code, *self._code)
        except BaseException:
            self._client.close()
            raise

    @property
    def count(self) -> int:
        """Workers come and go, so the scheduler is asked again and again."""
        if time.monotonic() - self._counted_at >= RECOUNT_SECONDS:
            with _explained(self._address, "the cluster failed"):
                threads = sum(self._client.nthreads().values())
            if self._threads and not threads:
                self._note(f"No worker is left on {self._address}. Waiting for one to join; Ctrl-C stops the run.")
            self._threads, self._counted_at = threads, time.monotonic()
        return max(self._threads, 1)

    def submit(self, request: ChunkRequest, compiled: bool) -> Future[Chunk]:
        played = self._played(self._run, self._code, pickle.dumps(request.pairing), request.without_pairing, compiled)
        return asyncio.run_coroutine_threadsafe(played, self._client.loop.asyncio_loop)

    async def _played(self, *arguments: object) -> Chunk:
        """Awaited on the client's own loop. A thread that waited for that loop could outlast it, and never end."""
        with _explained(self._address, "the cluster failed"):
            for _ in range(MOST_TRIES - 1):
                with contextlib.suppress(KilledWorker):
                    return cast(Chunk, await self._client.submit(_play, *arguments, pure=False))
            return cast(Chunk, await self._client.submit(_play, *arguments, pure=False))

    def close(self, is_done: bool) -> None:
        with contextlib.suppress(Exception):  # the cluster may be what failed
            self._client.run(_release, self._run, on_error="ignore", callback_timeout=0.5)
        with contextlib.suppress(Exception):
            self._client.close(timeout=0.5)


@contextlib.contextmanager
def _explained(address: str, what: str) -> Iterator[None]:
    try:
        yield
    except (Exception, asyncio.CancelledError) as error:
        if isinstance(error, InputError):
            raise
        cause = " ".join(str(error).split())
        raise InputError(f"{what} ({type(error).__name__}: {cause})", source=address) from None


# What follows runs on the workers.

_runners: dict[str, PerThread[ChunkRunner]] = {}
_pairings: dict[str, dict[bytes, Pairing]] = {}  # by run, and by a digest of the pickle


@cache
def _digest(players: Players) -> tuple[str, ...]:
    """A process that has outlived an edit has the files of one version, and the loaded rules of another."""
    return _PACKAGE, *(play_digest(game, name or None) for game, name in players)


def _check_code(players: Players, digest: tuple[str, ...]) -> None:
    if _digest(players) != digest:
        raise InputError("a worker of the cluster has other code than this machine; install the same version there")


def _play(
    run: str, code: tuple[Players, tuple[str, ...]], packed: bytes, work: tuple[int, int, bool, bool], compiled: bool
) -> Chunk:
    _check_code(*code)  # a worker may have joined since the run began
    known, key = _pairings.setdefault(run, {}), hashlib.sha256(packed).digest()
    if key not in known:
        known[key] = pickle.loads(packed)
    return _runners.setdefault(run, PerThread(ChunkRunner)).mine().play(ChunkRequest(known[key], *work), compiled)


def _release(run: str) -> None:
    _pairings.pop(run, None)
    if runners := _runners.pop(run, None):
        runners.stop()
