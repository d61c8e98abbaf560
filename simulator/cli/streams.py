"""Standard output and error that outlast their readers, so that a check still ends with its own exit status."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

lazy import colorama

from simulator.core.errors import STANDARD_OUTPUT, is_broken_pipe


class _Outlet(io.FileIO):
    """Once its reader has left, as `head` does, what is written goes nowhere."""

    raises_on_leaving = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            _point_at_nothing(self.fileno(), os.O_WRONLY)  # or Python would fail again, as it flushes at exit
            if self.fileno() == 2 or (is_broken_pipe(error) and not self.raises_on_leaving):
                return len(data)
            if is_broken_pipe(error):
                raise
            cause = error.strerror if sys.__stdout__ else "it is closed"
            raise OSError(error.errno, cause, STANDARD_OUTPUT) from None


def prepare_streams() -> None:
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:  # closed: writing must fail, and the next file to be opened must not take its place
            _point_at_nothing(descriptor, os.O_RDONLY)
    sys.stdout = _reopened(sys.stdout, 1, "utf-8")  # the same bytes anywhere
    sys.stderr = _reopened(sys.stderr, 2, sys.stderr.encoding if sys.stderr else "utf-8")
    if sys.platform == "win32":
        colorama.just_fix_windows_console()


@contextmanager
def until_the_reader_leaves() -> Iterator[None]:
    """For a block that only prints, and might go on for long: it ends when nobody reads standard output."""
    _Outlet.raises_on_leaving = True
    try:
        yield
    except OSError as error:
        if not is_broken_pipe(error):
            raise
    finally:
        _Outlet.raises_on_leaving = False


def _reopened(stream: TextIO | None, descriptor: int, encoding: str) -> TextIO:
    if isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
        return stream
    buffer = io.BufferedWriter(_Outlet(descriptor, "w", closefd=False))
    return io.TextIOWrapper(buffer, encoding, "backslashreplace", newline="\n", line_buffering=descriptor == 2)


def _point_at_nothing(descriptor: int, mode: int) -> None:
    nothing = os.open(os.devnull, mode)
    if nothing != descriptor:
        os.dup2(nothing, descriptor)
        os.close(nothing)
