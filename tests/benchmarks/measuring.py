"""Times commands. Each runs as a process of its own, on one core unless it asks for more."""

import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SIMULATOR = str(Path(sys.executable).with_name("simulator"))
REPEATS = 3


@dataclass
class Timing:
    seconds: float
    megabytes: float
    output: str


def once(*command, input=None, cores=1, environment=None):
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    with Path(input or os.devnull).open() as source, Path("out").open("w") as out, Path("err").open("w") as err:
        began = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=source,
            stdout=out,
            stderr=err,
            env=os.environ | (environment or {}),
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"{command} failed:\n{Path('err').read_text()}")
    return Timing(seconds, usage.ru_maxrss / 1024, Path("out").read_text() if Path("out").stat().st_size < 1e7 else "")


def median(*command, repeats=REPEATS, **options):
    timings = [once(*command, **options) for _ in range(repeats)]
    return Timing(statistics.median(each.seconds for each in timings), timings[0].megabytes, timings[0].output)


def simulator(arguments, program=SIMULATOR, **options):
    return median(program, *(arguments.split() if isinstance(arguments, str) else arguments), **options)


def turns_of(timing):
    return sum(json.loads(line)["turns"] for line in timing.output.splitlines())


def batch(arguments, matches, workers=1, extra=(), **options):
    """The turns of a run, and its seconds less those of a run of one match, which is all start-up."""
    words = ["run", *arguments.split(), *extra, "--compile", "--json", "--workers", workers, "--matches"]
    simulator([*words, 1], **options | {"repeats": 1})  # in case it has something to compile
    start_up, whole = (simulator([*words, count], cores=workers, **options) for count in (1, matches))
    return turns_of(whole), whole.seconds - start_up.seconds


def batch_rate(*arguments, **options):
    turns, seconds = batch(*arguments, **options)
    return turns / seconds


@contextmanager
def one_core():
    everywhere = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(everywhere)])
    yield
    os.sched_setaffinity(0, everywhere)


def calls_a_second(work, seconds=1.0):
    """`work` does a slice of something and says how many units that was. This is the median of three spells."""
    work()
    rates = []
    for _ in range(REPEATS):
        units, began = 0, time.perf_counter()
        while time.perf_counter() - began < seconds:
            units += work()
        rates.append(units / (time.perf_counter() - began))
    return statistics.median(rates)
