"""A child process that is talked to a line at a time, and that can block nothing and outlive nothing."""

import contextlib
import os
import select
import signal
import subprocess
import time
from collections.abc import Callable, Sequence

from simulator.core import limits

TAIL_BYTES = 4096
TAIL_LINES = 20
READ_BYTES = 1 << 16
UNREAD_INPUT_BYTES = 1 << 20


class ChildError(Exception):
    """The argument completes "the bot ..."."""


class SilenceError(ChildError):
    pass


class Child:
    def __init__(self, command: Sequence[str], on_error_output: Callable[[bytes], None] | None = None) -> None:
        pipe = subprocess.PIPE
        # In a session of its own it misses the terminal's Ctrl-C, and it can be killed with all that it started.
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._pipes = (self._process.stdin, self._process.stdout, self._process.stderr)
        self._input, self._output, self._errors = (pipe.fileno() for pipe in self._pipes)
        os.set_blocking(self._input, False)
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._errors, select.POLLIN)
        self._on_error_output = on_error_output
        self._unsent = self._received = self._tail = b""
        self._has_hung_up = False

    @property
    def has_unread_output(self) -> bool:
        return bool(self._received.strip())

    def send(self, data: bytes) -> None:
        """Never blocks. What the pipe cannot take now goes out with later calls."""
        data = self._unsent + data
        try:
            self._unsent = data[os.write(self._input, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            self._unsent = b""  # the next read says what became of it

    def read_line(self, seconds: float) -> bytes:
        """The next line that is not blank."""
        deadline = time.monotonic() + seconds
        while True:
            line, newline, rest = self._received.lstrip().partition(b"\n")
            if len(line) > limits.LINE_BYTES:
                raise ChildError(f"wrote a line of more than {limits.LINE_BYTES >> 20} MiB")
            if len(self._unsent) > UNREAD_INPUT_BYTES:
                raise ChildError("does not read its input")
            if newline or (line and self._has_hung_up):
                self._received = rest
                return line
            self._received = line
            if self._has_hung_up:
                raise ChildError(self._how_it_ended())
            if (left := deadline - time.monotonic()) <= 0:
                raise SilenceError(f"{'did not end its line' if line else 'gave no answer'} within {seconds:g} s")
            if self._unsent:
                self.send(b"")
            self._gather(min(left, 0.001 if self._unsent else 1))

    def discard_output(self, quiet_seconds: float, most_seconds: float) -> None:
        """Drop all that it writes until it has been quiet for a while."""
        deadline = time.monotonic() + most_seconds
        while self._gather(quiet_seconds) and time.monotonic() < deadline:
            self._received = b""
            self.send(b"")
        self._received = b""

    def error_tail(self) -> str:
        return "\n".join(self._tail.decode(errors="replace").rstrip().splitlines()[-TAIL_LINES:])

    def signal(self, number: int) -> None:
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, number)

    def stop(self, patience: float = 0) -> None:
        """End its input, give it `patience` seconds to leave, then kill it and all that it started."""
        self._pipes[0].close()
        deadline = time.monotonic() + patience
        while not self._has_hung_up and (left := deadline - time.monotonic()) > 0:
            self._gather(left)
            self._received = b""
        self.signal(signal.SIGKILL)
        self._process.wait()
        deadline = time.monotonic() + 0.1
        while self._gather(0) and time.monotonic() < deadline:  # its last words on standard error
            self._received = b""
        for pipe in self._pipes:
            pipe.close()

    def _gather(self, seconds: float) -> bool:
        ready = self._poll.poll(seconds * 1000)
        for descriptor, _ in reversed(ready):  # standard error first, since it explains the answer
            data = os.read(descriptor, READ_BYTES)
            if not data:
                self._poll.unregister(descriptor)
                self._has_hung_up |= descriptor == self._output
            elif descriptor == self._output:
                self._received += data
            else:
                self._tail = (self._tail + data)[-TAIL_BYTES:]
                if self._on_error_output:
                    self._on_error_output(data)
        return bool(ready)

    def _how_it_ended(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0.2)
        status = self._process.returncode
        if status is None:
            return "closed its standard output"
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)  # what it started may still run
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
