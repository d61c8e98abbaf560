"""A worker for interpreted matches: pickled orders come in, and pickled chunks go out."""

import os
import pickle
import signal
import sys

from simulator.batch.scenarios.plan import Order, Pairing
from simulator.batch.work.bench import Bench
from simulator.core.errors import InputError


def main() -> None:
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a `print` in a registered player must not reach the results
    bench, pairings = Bench(), {}

    def leave(*signal_and_frame: object) -> None:
        bench.stop()
        os._exit(1)

    signal.signal(signal.SIGTERM, leave)
    try:
        while True:
            pairing, *rest = pickle.load(sys.stdin.buffer)
            if isinstance(pairing, Pairing):
                pairings[pairing.number] = pairing
            else:
                pairing = pairings[pairing]
            try:
                pickle.dump(bench.play(Order(pairing, *rest), compiled=False), results)
            except InputError as error:
                pickle.dump(error, results)
            results.flush()
    except (EOFError, BrokenPipeError):
        pass
    finally:
        bench.close()


if __name__ == "__main__":
    main()
