"""How far a run has come, and the score so far, on standard error."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import timedelta
from functools import cached_property

lazy from rich.console import Console, Group
lazy from rich.live import Live
lazy from rich.progress_bar import ProgressBar
lazy from rich.text import Text

from simulator.batch.results import wording
from simulator.batch.results.totals import Results
from simulator.batch.running import Run
from simulator.cli.output import note
from simulator.core.game import HUMAN
from simulator.core.text import counted, printable

TERMINAL_SECONDS = 0.5
LOG_SECONDS = 3.0  # between lines where they pile up, at first
MOST_SCORES = 3


class Progress(ExitStack):
    """On a terminal it is redrawn in place, and gone at the end of the `with` block. Elsewhere it is a log."""

    def __init__(self) -> None:
        super().__init__()
        self._is_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._pause = TERMINAL_SECONDS if self._is_terminal else LOG_SECONDS
        self._began: float | None = None
        self._shown_at = 0.0

    def update(self, run: Run) -> None:
        now = time.perf_counter()
        if self._began is None:
            self._began = self._shown_at = now
        if now - self._shown_at < self._pause:
            return
        self._shown_at, seconds = now, now - self._began
        done, score = ", ".join(_how_far(run, seconds)), printable(_score(run.results))
        if self._is_terminal:
            self._draw(run, done, score)
        else:
            note("; ".join(filter(None, (done, score))))
            self._pause = max(self._pause, seconds / 10)

    def timing(self, run: Run) -> str | None:
        if self._began is None:
            return None
        seconds, compiled = time.perf_counter() - self._began, len(run.engines.compiled)
        is_whole = run.engines.wholly_compiled == len(run.results.tallies)
        engine = "compiled" if is_whole else "partly compiled" if compiled else "interpreted"
        if run.trapped_matches:
            engine += f", but for {run.trapped_matches:,} with an overflow, an error or an endless loop"
        played = counted(run.played_matches, "match", "matches")
        return f"Played {played} in {seconds:.2f} s, {_rate(run, seconds)}, {engine}."

    def _draw(self, run: Run, *lines: str) -> None:
        texts = [Text(line) for line in lines if line]
        bar = ProgressBar(run.results.planned, run.results.matches, width=60)
        self._live.update(Group(*texts) if run.results.deciding else Group(*texts, bar), refresh=True)

    @cached_property
    def _live(self) -> Live:
        """A run that is over within the first pause never loads this."""
        live = Live(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
        return self.enter_context(live)


def _how_far(run: Run, seconds: float) -> Iterator[str]:
    results, planned = run.results, run.results.planned
    if results.deciding:
        clear = sum(each.verdict != "open" for each in results.deciding)
        yield counted(results.matches, "match", "matches")
        yield f"{clear} of {counted(len(results.deciding), 'comparison')} clear"
    else:
        yield f"{results.matches / planned:.0%}: {results.matches:,} of {planned:,} matches"
    if run.played_matches:
        yield _rate(run, seconds)
        if not results.deciding:
            yield f"{timedelta(seconds=round(seconds * (planned - results.matches) / run.played_matches))} left"


def _score(results: Results) -> str:
    """Of the scenario under way."""
    scenario = results.latest_scenario
    if boards := results.scoreboards_of(scenario):
        shares, what = boards[0].shares_so_far(), "wins" if boards[0].is_of_players else "human wins"
    else:
        tallies, what = results.tallies_of(scenario), "wins"
        shares = {tally.pairing.players[HUMAN].label: tally.win_share(HUMAN).value for tally in tallies}
    leaders = sorted(shares, key=lambda name: -shares[name])
    scores = [f"{name} {wording.percent(shares[name], 1)}" for name in leaders[:MOST_SCORES]]
    rest = f" and {len(leaders) - MOST_SCORES:,} more" if len(leaders) > MOST_SCORES else ""
    return f"{what} so far: {', '.join(scores)}{rest}" if scores else ""


def _rate(run: Run, seconds: float) -> str:
    rate = run.played_turns / seconds
    return f"{rate / 1e6:.1f} M turns/s" if rate >= 1e6 else f"{rate:,.0f} turns/s"
