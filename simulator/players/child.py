"""A child process that is talked to a line at a time, and that can block nothing and outlive nothing."""

import contextlib
from collections.abc import Callable, Sequence
from subprocess import PIPE, TimeoutExpired
from time import monotonic

from simulator.core.limits import LINE_BYTES
from simulator.players.pipes import NativePipes
from simulator.players.process_group import ProcessGroup

TAIL_BYTES = 4096
TAIL_LINES = 20
UNREAD_INPUT_BYTES = 1 << 20


class ChildError(Exception):
    """The argument completes "the bot ..."."""


class SilenceError(ChildError):
    pass


class Child:
    def __init__(self, command: Sequence[str], on_error_output: Callable[[bytes], None] | None = None) -> None:
        self.process_group = ProcessGroup(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0)
        self._pipes = NativePipes(self.process_group, self._keep_errors)
        self._on_error_output = on_error_output
        self._received = self._tail = b""
        self.send = self._pipes.send

    @property
    def has_unread_output(self) -> bool:
        return bool(self._received.strip())

    def ask(self, question: bytes, seconds: float) -> bytes:
        """Send something, and give the next line that is not blank."""
        pipes, deadline = self._pipes, monotonic() + seconds
        pipes.send(question)
        if pipes.backlog > UNREAD_INPUT_BYTES:
            raise ChildError("does not read its input")
        received = self._received or (b"" if pipes.has_hung_up else pipes.receive(seconds) or b"")
        while True:
            line, newline, self._received = received.lstrip().partition(b"\n")
            if len(line) > LINE_BYTES:
                raise ChildError(f"wrote a line of more than {LINE_BYTES >> 20} MiB")
            if newline or (line and pipes.has_hung_up):
                return line
            if pipes.has_hung_up:
                raise ChildError(self._how_it_ended())
            if (left := deadline - monotonic()) <= 0:
                raise SilenceError("did not end its line" if line else "gave no answer")
            received = line + (pipes.receive(left) or b"")

    def discard_output(self, quiet_seconds: float, most_seconds: float) -> None:
        """Drop all that it writes until it has been quiet for a while."""
        deadline = monotonic() + most_seconds
        while self._pipes.receive(quiet_seconds) is not None and monotonic() < deadline:
            pass
        self._received = b""

    def error_tail(self) -> str:
        return "\n".join(self._tail.decode(errors="replace").rstrip().splitlines()[-TAIL_LINES:])

    def stop(self, patience: float = 0) -> None:
        """End its input, give it `patience` seconds to leave, then kill it and all that it started."""
        self._pipes.end_input()
        deadline = monotonic() + patience
        while not self._pipes.has_hung_up and (left := deadline - monotonic()) > 0:
            self._pipes.receive(left)
        self.process_group.kill_all()
        self.process_group.wait()
        self.discard_output(0, 0.1)  # this takes in its last words on standard error
        self._pipes.close()

    def _keep_errors(self, data: bytes) -> None:
        self._tail = (self._tail + data)[-TAIL_BYTES:]
        if self._on_error_output:
            self._on_error_output(data)

    def _how_it_ended(self) -> str:
        with contextlib.suppress(TimeoutExpired):
            self.process_group.wait(0.2)
        status = self.process_group.returncode
        if status is None:
            return "closed its standard output"
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
