"""Keys from the console as they are pressed, without Enter."""

import os
import re
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

END_OF_INPUT = "\x04"

# Gives a key in lower case, or nothing if none comes in so many seconds. Arrows and their like are passed over.
NextKey = Callable[[float | None], str]

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys() -> Iterator[NextKey]:
        while msvcrt.kbhit():
            msvcrt.getwch()
        yield _next_key

    def _next_key(seconds: float | None) -> str:
        began = time.monotonic()
        while seconds is None or time.monotonic() < began + seconds:
            if not msvcrt.kbhit():
                time.sleep(0.01)
            elif (key := msvcrt.getwch()) == "\x03":
                raise KeyboardInterrupt
            elif key in "\0\xe0":  # the code of the arrow follows
                msvcrt.getwch()
            else:
                return key.lower()
        return ""

else:
    import select
    import termios
    import tty

    @contextmanager
    def single_keys() -> Iterator[NextKey]:
        """What was typed ahead is dropped, since it was meant for something else."""
        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)
        tty.setcbreak(terminal, termios.TCSAFLUSH)
        try:
            yield partial(_next_key, terminal, deque())
        finally:
            with suppress(termios.error):  # the window may have closed
                termios.tcsetattr(terminal, termios.TCSANOW, before)

    def _next_key(terminal: int, unread: deque[str], seconds: float | None) -> str:
        while not unread and select.select([terminal], [], [], seconds)[0]:
            typed = os.read(terminal, 256).decode(errors="replace") or END_OF_INPUT
            unread += re.sub(r"\x1b[\[O][0-9;]*.", "", typed).lower()
        return unread.popleft() if unread else ""
