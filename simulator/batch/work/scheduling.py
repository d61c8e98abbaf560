"""The one scheduling loop, for threads, processes and Dask alike."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from itertools import islice

from simulator.batch.scenarios.plan import ChunkRequest
from simulator.batch.work.engines import Engines
from simulator.batch.work.workers import Workers
from simulator.storage.chunk import Chunk

CHUNKS_A_WORKER = 4  # under way at once, which bounds the memory
POLL_SECONDS = 0.05


def played_in_order(
    requests: Iterable[ChunkRequest],
    workers: Workers,
    engines: Engines,
    is_wanted: Callable[[ChunkRequest], bool],
    tick: Callable[[], None],
) -> Iterator[Chunk]:
    """Chunks come in the order that they were asked for, whichever is done first.

    Workers run ahead, so `is_wanted` is asked when a chunk's turn has come. One that is not wanted is dropped unseen.
    """
    waiting = iter(requests)
    pending: deque[tuple[ChunkRequest, Future[Chunk]]] = deque()
    while True:
        tick()
        for request in islice(waiting, max(CHUNKS_A_WORKER * workers.count - len(pending), 0)):
            pending.append((request, workers.submit(*engines.task(request))))
        if not pending:
            return
        request, future = pending[0]
        if not is_wanted(request):
            pending.popleft()
        elif future.done() or wait([future], POLL_SECONDS).done:
            pending.popleft()
            yield future.result()
