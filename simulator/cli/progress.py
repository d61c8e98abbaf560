"""How far a run has come, on standard error."""

import sys
import time
from datetime import timedelta

from simulator.batch.results.totals import Results
from simulator.core.text import counted

TERMINAL_SECONDS = 0.5
LOG_SECONDS = 3.0  # between lines where they pile up, at first


class Progress:
    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._pause = TERMINAL_SECONDS if self._is_terminal else LOG_SECONDS
        self._began: float | None = None
        self._shown_at = 0.0
        self._earlier_matches = self._earlier_turns = 0  # what a saved run already held
        self._has_line = False

    def update(self, results: Results) -> None:
        now = time.perf_counter()
        if self._began is None:
            self._began = self._shown_at = now
            self._earlier_matches, self._earlier_turns = results.matches, results.turns
        if now - self._shown_at < self._pause:
            return
        self._shown_at, played = now, results.matches - self._earlier_matches
        line = f"{results.matches / results.planned:.0%}: {results.matches:,} of {results.planned:,} matches"
        if played:
            left = timedelta(seconds=round((now - self._began) * (results.planned - results.matches) / played))
            line += f", {self._rate(results, now - self._began)}, {left} left"
        if self._is_terminal:
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
            self._has_line = True
        else:
            print(line, file=sys.stderr, flush=True)
            self._pause = max(self._pause, (now - self._began) / 10)

    def clear(self) -> None:
        if self._has_line:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def timing(self, results: Results) -> str | None:
        if self._began is None:
            return None
        seconds, played = time.perf_counter() - self._began, results.matches - self._earlier_matches
        return f"Played {counted(played, 'match', 'matches')} in {seconds:.2f} s, {self._rate(results, seconds)}"

    def _rate(self, results: Results, seconds: float) -> str:
        rate = (results.turns - self._earlier_turns) / seconds
        return f"{rate / 1e6:.1f} M turns/s" if rate >= 1e6 else f"{rate:,.0f} turns/s"
