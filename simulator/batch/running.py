"""The one scheduling loop, for threads, processes and Dask alike."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path

from attrs import frozen

from simulator.batch.results.totals import Results
from simulator.batch.scenarios.plan import ChunkRequest, Scenario, chunk_requests, pairings_of
from simulator.batch.work.engines import Engines, choose_engines
from simulator.batch.work.kernels import load_kernel
from simulator.batch.work.workers import LocalWorkers, Workers, core_count
from simulator.core.interrupts import interrupts_diverted
from simulator.storage.chunk import Chunk

CHUNKS_A_WORKER = 4  # under way at once, which bounds the memory
POLL_SECONDS = 0.05


@frozen(kw_only=True)
class RunOptions:
    """How a run is done. None of it changes the results."""

    workers: int | None = None
    compile: bool | None = None
    cluster: str | None = None
    save: Path | None = None
    go_on: bool = False
    force: bool = False
    note: Callable[[str], None] = lambda message: None
    on_progress: Callable[[Results], None] = lambda results: None  # first called when the matches begin


def run(scenarios: Sequence[Scenario], options: RunOptions, results: Results) -> Engines:
    """Fill `results`. After a `KeyboardInterrupt` they hold the matches so far, and so does the saved run."""
    pairings = pairings_of(scenarios)
    requests = chunk_requests(scenarios, is_saved=options.save is not None)
    with ExitStack() as stack:
        saving = None
        if options.save:
            from simulator.batch.saved.writing import Saving

            saving = stack.enter_context(Saving(options.save, scenarios, options.go_on, options.force))
            for chunk in saving.earlier_chunks(requests):
                results.add(chunk)
        if (first := next(requests, None)) is None:
            return Engines(frozenset(), uses_processes=False)
        engines = choose_engines(pairings, options.compile)
        workers = _workers(scenarios, options, engines)
        stack.push(lambda error_type, *error: workers.close(is_done=error_type is None))

        def keep(chunk: Chunk) -> None:
            if saving:
                saving.add(chunk)
            results.add(chunk)

        _schedule(chain([first], requests), workers, engines, keep, lambda: options.on_progress(results))
    return engines


def _workers(scenarios: Sequence[Scenario], options: RunOptions, engines: Engines) -> Workers:
    if options.cluster:
        from simulator.batch.work.cluster import ClusterWorkers

        return ClusterWorkers(options.cluster, pairings_of(scenarios), options.note)
    for game in engines.games:
        load_kernel(game, options.note)
    count = options.workers or core_count()
    if not engines.compiled and not engines.uses_processes:
        count = 1  # interpreted threads would only wait for each other
    return LocalWorkers(count, engines.uses_processes and count > 1)


def _schedule(
    requests: Iterator[ChunkRequest],
    workers: Workers,
    engines: Engines,
    keep: Callable[[Chunk], None],
    tick: Callable[[], None],
) -> None:
    """Chunks are kept in the order that they were given out, whichever is done first."""
    pending: deque[Future[Chunk]] = deque()
    with _interrupts_deferred() as check_interrupt:
        while True:
            tick()
            check_interrupt()
            for request in islice(requests, max(CHUNKS_A_WORKER * workers.count - len(pending), 0)):
                pending.append(workers.submit(request, request.pairing in engines.compiled))
            if not pending:
                return
            try:
                chunk = pending[0].result(POLL_SECONDS)
            except TimeoutError:
                continue
            pending.popleft()
            keep(chunk)


@contextmanager
def _interrupts_deferred() -> Iterator[Callable[[], None]]:
    """Ctrl-C takes effect only where the given function is called, so a chunk is never half counted."""
    caught: list[bool] = []

    def check() -> None:
        if caught:
            raise KeyboardInterrupt

    with interrupts_diverted(lambda: caught.append(True)):
        yield check
