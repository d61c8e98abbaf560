"""A worker for matches that need Python at every turn: pickled requests come in, and pickled chunks go out."""

import os
import pickle
import signal
import sys
from contextlib import suppress

from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.runner import ChunkRunner
from simulator.core.errors import InputError


def main() -> None:
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a `print` in a registered player must not reach the results
    runner, pairings = ChunkRunner(), {}

    def leave(*signal_and_frame: object) -> None:
        runner.stop()
        os._exit(1)

    signal.signal(signal.SIGTERM, leave)
    with suppress(EOFError, BrokenPipeError):
        while True:
            compiled, pairing, *rest = pickle.load(sys.stdin.buffer)
            if isinstance(pairing, Pairing):
                pairings[pairing.number] = pairing
            else:
                pairing = pairings[pairing]
            try:
                pickle.dump(runner.play(ChunkRequest(pairing, *rest), compiled), results)
            except InputError as error:
                pickle.dump(error, results)
            results.flush()
