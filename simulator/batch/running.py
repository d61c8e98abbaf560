"""A run: its scenarios cut into chunks, played by workers, counted and saved."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from math import inf
from pathlib import Path

from attrs import evolve, frozen

from simulator.batch.results.totals import Results
from simulator.batch.scenarios.chunks import chunk_requests
from simulator.batch.scenarios.plan import ChunkRequest, Scenario, pairings_of
from simulator.batch.work.engines import Engines, choose_engines
from simulator.batch.work.scheduling import played_in_order
from simulator.batch.work.workers import LocalWorkers, Workers, core_count
from simulator.core.errors import InputError, Note
from simulator.core.interrupts import interrupts_diverted
from simulator.players.clock import SEES_LOAD
from simulator.storage.chunk import Chunk
lazy from simulator.batch.saved.writing import Saving
lazy from simulator.batch.work.cluster import ClusterWorkers


@frozen(kw_only=True)
class RunOptions:
    """How a run is done. None of it changes the results."""

    workers: int | None = None
    compile: bool | None = None
    cluster: str | None = None
    save: Path | None = None
    go_on: bool = False
    force: bool = False
    saves_at_the_end: bool = False  # so that no bot can read the seed from the file
    note: Note = lambda message: None
    warn: Note = warnings.warn
    on_progress: Callable[[Run], None] = lambda run: None  # first called when the matches begin

    def __attrs_post_init__(self) -> None:
        if self.go_on and (self.force or not self.save):
            raise InputError("--continue needs --save FILE, and does not go with --force")


class Run:
    """After a `KeyboardInterrupt`, `results` has the matches so far, and so has the saved run."""

    def __init__(self, scenarios: Sequence[Scenario], options: RunOptions) -> None:
        self.results = Results(scenarios)
        self.played_matches = self.played_turns = 0  # without those that a saved run already held
        self.trapped_matches = 0  # which compiled code left to the interpreter
        self._options = options
        self._exits = ExitStack()
        self._saving: Saving | None = None
        self._uncounted: deque[tuple[int, int, int]] = deque()  # saved chunks: scenario, first match and pairing
        self._scenario_numbers: dict[int, int] = {}  # by pairing
        self._is_interrupted = False

    @property
    def is_saved(self) -> bool:
        return bool(self._saving and self._saving.has_file)

    @cached_property
    def engines(self) -> Engines:
        options = self._options
        return choose_engines(
            pairings_of(self.results.scenarios),
            options.compile,
            options.note,
            options.warn,
            is_saved=bool(options.save),
        )

    def play(self) -> Results:
        with self._exits:
            if self._options.save:
                self._open(self._options.save)
            results, saving = self.results, self._saving
            requests = chunk_requests(
                results.scenarios, bool(saving), dict(saving.counts) if saving else {}, results.needs
            )
            if saving and (fresh := saving.fresh_starts(self._played)):
                requests = (evolve(each, starts_afresh=(each.pairing.number, each.first) in fresh) for each in requests)
            try:
                for chunk in self._played(requests, self._is_wanted, lambda: self._options.on_progress(self)):
                    if saving:
                        saving.add(chunk)
                    results.add(chunk)
                    self.played_matches += len(chunk)
                    self.trapped_matches += chunk.trapped
                    self.played_turns += int(chunk.lengths.sum())
            except KeyboardInterrupt:
                self._count_saved_chunks()
                raise
            self._count_saved_chunks()
            if saving:
                saving.finish()
        self._check_interrupt()
        return results

    def _open(self, path: Path) -> None:
        options = self._options
        saving = self._saving = self._exits.enter_context(
            Saving(path, self.results.scenarios, options.go_on, options.force, options.saves_at_the_end)
        )
        if saving.earlier:
            self.results = Results(saving.scenarios)
            if doubt := saving.check_players(self._played, options.note):
                options.warn(doubt)
            numbered = enumerate(saving.scenarios)
            numbers = self._scenario_numbers = {
                each.number: n for n, scenario in numbered for each in scenario.pairings
            }
            self._uncounted.extend(
                sorted((numbers[pairing], first, pairing) for pairing, first, _ in saving.earlier.cuts)
            )

    def _is_wanted(self, request: ChunkRequest) -> bool:
        if self._uncounted:
            self._count_saved_chunks((self._scenario_numbers[request.pairing.number], request.first, inf))
        return self.results.needs(request.pairing)

    def _count_saved_chunks(self, up_to: tuple[float, ...] = (inf,)) -> None:
        """They take their turns among the new ones, so that the two are compared seed by seed."""
        while self._saving and self._saving.earlier and self._uncounted and self._uncounted[0] < up_to:
            _, first, pairing = self._uncounted.popleft()
            self.results.add(self._saving.earlier.chunk_at(pairing, first))

    def _played(
        self,
        requests: Iterable[ChunkRequest],
        is_wanted: Callable[[ChunkRequest], bool] = lambda request: True,
        on_progress: Callable[[], None] = lambda: None,
    ) -> Iterator[Chunk]:
        """Ctrl-C takes effect only between chunks, so that none is half counted."""
        waiting = iter(requests)
        if (first := next(filter(is_wanted, waiting), None)) is None:
            return  # without starting a worker

        def tick() -> None:
            on_progress()
            self._check_interrupt()

        yield from played_in_order(chain([first], waiting), self._workers, self.engines, is_wanted, tick)

    def _check_interrupt(self) -> None:
        if self._is_interrupted:
            raise KeyboardInterrupt

    @cached_property
    def _workers(self) -> Workers:
        workers = _start_workers(self.results.scenarios, self._options, self.engines)
        # Under --until-clear, workers may still be playing chunks that are no longer wanted.
        runs_out = not self.results.deciding
        self._exits.push(lambda error_type, *error: workers.close(is_done=runs_out and error_type is None))
        self._exits.enter_context(interrupts_diverted(lambda: setattr(self, "_is_interrupted", True)))
        return workers


def _start_workers(scenarios: Sequence[Scenario], options: RunOptions, engines: Engines) -> Workers:
    if options.cluster:
        return ClusterWorkers(options.cluster, pairings_of(scenarios), options.note)
    count = options.workers or core_count()
    if not SEES_LOAD and any(pairing.has_external_player for pairing in pairings_of(scenarios)):
        count = min(count, core_count())  # the wait for a core would be held against a bot
    if not engines.compiled and not engines.uses_processes:
        count = 1  # interpreted threads would only wait for each other
    return LocalWorkers(count, engines.uses_processes and count > 1)
