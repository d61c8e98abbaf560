"""Workers on a Dask cluster. They need this package, and nothing of the scenario but what each request carries."""

import asyncio
import contextlib
import logging
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import cache
from typing import Any

from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.kernels import player_modules
from simulator.batch.work.runner import ChunkRunner
from simulator.batch.work.workers import PerThread
from simulator.compiler.kernel import source_digest
from simulator.core.errors import InputError
from simulator.core.limits import check_range
from simulator.storage.chunk import Chunk

CONNECT_SECONDS = 3
WAIT_FOR_WORKER_SECONDS = 20


class ClusterWorkers:
    def __init__(self, address: str, pairings: Sequence[Pairing], note: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--cluster needs Dask: install this package with the extra [cluster]") from None
        for name in ("distributed", "distributed.client"):  # each has a level of its own
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address = address
        self._run = os.urandom(8).hex()
        self._modules = tuple(sorted({"simulator", *(module for each in pairings for module in player_modules(each))}))
        self._pairings: dict[Pairing, Any] = {}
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
                self._client.run(_check_code, self._modules, _digest(self._modules))
                self.count: int = sum(self._client.nthreads().values())
        except BaseException:
            self._client.close()
            raise

    def submit(self, request: ChunkRequest, compiled: bool) -> Future[Chunk]:
        with _explained(self._address, "the cluster failed"):
            if request.pairing not in self._pairings:
                # As a task, not scattered data, it outlives the worker that held it.
                self._pairings[request.pairing] = self._client.submit(bytes, pickle.dumps(request.pairing), pure=False)
            code, work = (self._modules, _digest(self._modules)), (request.first, request.count, request.keeps_events)
            task = self._client.submit(
                _play, self._run, code, self._pairings[request.pairing], work, compiled, pure=False
            )
            chunk: Future[Chunk] = Future()
            task.add_done_callback(lambda task: _fetch(task, chunk, self._address))
        return chunk

    def close(self, is_done: bool) -> None:
        with contextlib.suppress(Exception):  # the cluster may be what failed
            self._client.run(_release, self._run, on_error="ignore", callback_timeout=0.5)
        with contextlib.suppress(Exception):
            self._client.close(timeout=0.5)


def _fetch(task: Any, into: Future[Chunk], address: str) -> None:
    """Dask's own `result(timeout)` cancels a transfer that is under way, and later calls then fail."""
    try:
        with _explained(address, "the cluster failed"):
            into.set_result(task.result())
    except InputError as error:
        into.set_exception(error)


@contextlib.contextmanager
def _explained(address: str, what: str) -> Iterator[None]:
    try:
        yield
    except (Exception, asyncio.CancelledError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{what} ({type(error).__name__}: {error})", source=address) from None


# What follows runs on the workers.

_runners: dict[str, PerThread[ChunkRunner]] = {}
_pairings: dict[str, dict[bytes, Pairing]] = {}


@cache
def _digest(modules: tuple[str, ...]) -> str:
    return source_digest(modules)


def _check_code(modules: tuple[str, ...], digest: str) -> None:
    if _digest(modules) != digest:
        raise InputError("a worker of the cluster has other code than this machine; install the same version there")


def _play(
    run: str, code: tuple[tuple[str, ...], str], packed: bytes, work: tuple[int, int, bool], compiled: bool
) -> Chunk:
    _check_code(*code)  # a worker may have joined since the run began
    known = _pairings.setdefault(run, {})
    if packed not in known:
        known[packed] = pickle.loads(packed)
    return _runners.setdefault(run, PerThread(ChunkRunner)).mine().play(ChunkRequest(known[packed], *work), compiled)


def _release(run: str) -> None:
    _pairings.pop(run, None)
    if runners := _runners.pop(run, None):
        runners.stop()
