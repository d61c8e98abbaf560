"""Keys from the console as they are pressed, without Enter."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys() -> Iterator[Iterator[str]]:
        while msvcrt.kbhit():
            msvcrt.getwch()
        yield _keys()

    def _keys() -> Iterator[str]:
        while (key := msvcrt.getwch()) != "\x03":
            if key in "\0\xe0":  # an arrow or the like, whose code follows
                msvcrt.getwch()
            else:
                yield key.lower()
        raise KeyboardInterrupt

else:
    import termios
    import tty

    @contextmanager
    def single_keys() -> Iterator[Iterator[str]]:
        """In lower case. What was typed ahead is dropped, since it was meant for something else."""
        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)
        tty.setcbreak(terminal, termios.TCSAFLUSH)
        try:
            yield _keys(terminal)
        finally:
            with suppress(termios.error):  # the window may have closed
                termios.tcsetattr(terminal, termios.TCSANOW, before)

    def _keys(terminal: int) -> Iterator[str]:
        while typed := os.read(terminal, 256):
            yield from re.sub(r"\x1b[\[O][0-9;]*.", "", typed.decode(errors="replace")).lower()  # without arrows
