"""This machine's workers: threads for compiled code, and behind each thread a process for interpreted code."""

import contextlib
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from subprocess import PIPE
from typing import Protocol

from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.runner import ChunkRunner, StoppedError
from simulator.core.errors import InputError
from simulator.players.own_python import python_command
from simulator.players.process_group import ProcessGroup
from simulator.storage.chunk import Chunk


class Workers(Protocol):
    @property
    def count(self) -> int: ...

    def submit(self, request: ChunkRequest, compiled: bool) -> Future[Chunk]: ...

    def close(self, is_done: bool) -> None:
        """If the run is not done, call off what is under way."""


def core_count() -> int:
    return os.process_cpu_count() or 1


class _Stoppable(Protocol):
    def stop(self) -> None: ...


class PerThread[T: _Stoppable]:
    """One of a thing for each thread that asks, all of which another thread can stop."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._by_thread: dict[int, T] = {}
        self._is_stopped = False

    def mine(self) -> T:
        thread = threading.get_ident()
        if thread not in self._by_thread:
            self._by_thread[thread] = self._make()
        if self._is_stopped:
            raise StoppedError
        return self._by_thread[thread]

    def stop(self) -> None:
        self._is_stopped = True
        for each in self.all():
            each.stop()

    def all(self) -> list[T]:
        return list(self._by_thread.values())


class LocalWorkers:
    def __init__(self, count: int, uses_processes: bool) -> None:
        self.count = count
        self._uses_processes = uses_processes
        self._threads = ThreadPoolExecutor(count)
        self._runners = PerThread(ChunkRunner)
        self._processes = PerThread(_Process)

    def submit(self, request: ChunkRequest, compiled: bool) -> Future[Chunk]:
        return self._threads.submit(self._play, request, compiled)

    def close(self, is_done: bool) -> None:
        if not is_done:
            self._runners.stop()
            self._processes.stop()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.all():
            process.close()

    def _play(self, request: ChunkRequest, compiled: bool) -> Chunk:
        if self._uses_processes and (request.pairing.has_external_player or not compiled):
            return self._processes.mine().play(request, compiled)
        return self._runners.mine().play(request, compiled)


class _Process:
    """A chunk runner in another interpreter.

    `multiprocessing` would import the caller's main script again, and would leave a killed worker's programs running.
    """

    def __init__(self) -> None:
        command = python_command("simulator.batch.work.process")
        self._process = ProcessGroup(command, stdin=PIPE, stdout=PIPE)
        assert self._process.stdin and self._process.stdout
        self._requests, self._results = self._process.stdin, self._process.stdout
        self._known: set[Pairing] = set()

    def play(self, request: ChunkRequest, compiled: bool) -> Chunk:
        pairing = request.pairing
        try:
            sent = pairing.number if pairing in self._known else pairing
            pickle.dump((compiled, sent, *request.without_pairing), self._requests)
            self._requests.flush()
            self._known.add(pairing)
            result: Chunk | Exception = pickle.load(self._results)
        except EOFError, OSError, pickle.UnpicklingError:
            raise InputError(f"a worker process ended early, with status {self._process.wait()}") from None
        if isinstance(result, Exception):
            raise result
        return result

    def stop(self) -> None:
        self._process.terminate()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._requests.close()
        self._results.close()
        self._process.wait()
        self._process.kill_all()
