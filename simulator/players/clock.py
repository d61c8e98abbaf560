"""Measures a bot's own time, which leaves out a suspended run and a wait for a free core."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from time import monotonic

SEES_LOAD = sys.platform == "linux"
STEPS = 20
SHORTEST_STEP, LONGEST_STEP = 0.002, 0.05


def step_of(allowance: float) -> float:
    return min(max(allowance / STEPS, SHORTEST_STEP), LONGEST_STEP)


def waits(pid: int, allowance: float) -> Iterator[float]:
    """The seconds to wait next, until the process and its children have had `allowance` seconds.

    Time is charged in short steps, so a suspension costs one step however long it lasts. A step that finds the bot
    wanting a core is charged only the time for which it had one.
    """
    step, steps, spent = step_of(allowance), 0, 0.0
    used: dict[str, float] = {}
    while spent < allowance:
        end = monotonic() + step
        while (left := end - monotonic()) > 0:
            yield left
        before, (used, wants_a_core) = used, _threads(pid)
        steps += 1
        if wants_a_core and before:
            busiest = max(seconds - before.get(thread, 0) for thread, seconds in used.items())
            spent = min(spent + max(busiest, 0), steps * step)
        else:
            spent += step


def _threads(pid: int) -> tuple[dict[str, float], bool]:
    """The processor time of each thread from `pid` down, and whether any can run. Only Linux tells."""
    used: dict[str, float] = {}
    wants_a_core = False
    if sys.platform == "linux":
        processes = [str(pid)]
        for process in processes:
            with contextlib.suppress(OSError):  # it has just ended
                for thread in Path("/proc", process, "task").iterdir():
                    fields = (thread / "stat").read_bytes().rpartition(b")")[2].split()
                    wants_a_core |= fields[0] == b"R"
                    used[thread.name] = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
                    with contextlib.suppress(OSError):
                        processes += (thread / "children").read_text().split()
    return used, wants_a_core
