"""Ctrl-C and the signals that ask a process to stop: it tidies up, and then ends by the signal that it got."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

INTERRUPTED = 128 + signal.SIGINT  # the status that a shell shows after Ctrl-C

_received: list[int] = []


def interrupt_on_stop_signals() -> None:
    """Have `kill` and a closed window raise `KeyboardInterrupt`, as Ctrl-C does."""
    if sys.platform == "win32":
        window_closed = signal.SIGBREAK
    else:
        window_closed = signal.SIGHUP
    for number in (signal.SIGTERM, window_closed):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _interrupt)


@contextmanager
def interrupts_diverted(on_interrupt: Callable[[], None]) -> Iterator[None]:
    """Call `on_interrupt` for a signal that would have raised `KeyboardInterrupt`."""

    def divert(number: int, frame: object) -> None:
        _received.append(number)
        on_interrupt()

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in signal.valid_signals():
                if signal.getsignal(number) in (signal.default_int_handler, _interrupt):
                    stack.callback(signal.signal, number, signal.signal(number, divert))
        yield


def end_by_signal() -> NoReturn:
    """A shell stops its loop only for a program that the signal ended. This waits for no thread."""
    if sys.platform != "win32":
        number = _received[-1] if _received else signal.SIGINT
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(INTERRUPTED)


def _interrupt(number: int, frame: object) -> None:
    _received.append(number)
    raise KeyboardInterrupt
