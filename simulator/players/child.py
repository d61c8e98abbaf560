"""A child process that is talked to a line at a time, and that can block nothing and outlive nothing."""

import os
import time
from collections.abc import Callable, Sequence

from simulator.core.limits import LINE_BYTES
from simulator.players.clock import waits
from simulator.players.error_text import ErrorOutput
from simulator.players.pipes import NativePipes

EXIT_STATUS_SECONDS = 0.2
LAST_WORDS_SECONDS = 0.1
LONGEST_NAP = 0.002


class ChildError(Exception):
    """The argument completes "the bot ..."."""


class SilenceError(ChildError):
    pass


class HangUpError(ChildError):
    pass


class Child:
    """All seconds here are the child's own, as `clock.py` counts them."""

    def __init__(self, command: Sequence[str], on_error_output: Callable[[bytes], None] | None = None) -> None:
        # Python would order a set of strings differently in every process.
        self.pipes = NativePipes(command, os.environ | {"PYTHONHASHSEED": "0"}, self._keep_errors)
        self.process = self.pipes.process
        self.errors = ErrorOutput()
        self.answers = 0
        self.unclaimed = b""  # output that nobody has taken yet
        self._on_error_output = on_error_output

    def read_line(self, seconds: float) -> bytes:
        """The next line that is not blank."""
        pauses = waits(self.process.pid, seconds)
        while True:
            line, newline, self.unclaimed = self.unclaimed.lstrip().partition(b"\n")
            if len(line) > LINE_BYTES:
                raise ChildError(f"wrote a line of more than {LINE_BYTES >> 20} MiB")
            if newline or (line and self.pipes.has_hung_up):
                return line
            if self.pipes.has_hung_up:
                raise HangUpError(self._how_it_ended())
            if (pause := next(pauses, None)) is None:
                raise SilenceError("did not end its line" if line else "gave no answer")
            self.unclaimed = line + (self.pipes.receive(pause) or b"")

    def hand_over(self, data: bytes | bytearray, seconds: float) -> None:
        """Send something, and wait until it has been read. All that the child wrote before is then `unclaimed`."""
        pipes, began = self.pipes, time.monotonic()
        pipes.send(data)
        for _ in waits(self.process.pid, seconds):
            is_read = not pipes.has_unread_input
            if not self._listen(0):
                if is_read or pipes.has_hung_up:
                    return
                time.sleep(min((time.monotonic() - began) / 8, LONGEST_NAP))
            elif len(self.unclaimed) > LINE_BYTES:
                raise ChildError(f"wrote more than {LINE_BYTES >> 20} MiB that no GO asked for")
        if pipes.has_unread_input:
            raise SilenceError("did not read its input")

    def listen(self, seconds: float) -> None:
        """Take in what it writes for a while, or until it hangs up."""
        for pause in waits(self.process.pid, seconds):
            if self.pipes.has_hung_up:
                return
            self._listen(pause)

    def stop(self, patience: float = 0) -> None:
        """End its input, give it `patience` seconds to leave, then kill it and all that it started."""
        self.pipes.end_input()
        self.listen(patience)
        self.process.kill_all()
        self.process.wait()
        deadline = time.monotonic() + LAST_WORDS_SECONDS
        while self._listen(0) and time.monotonic() < deadline:
            pass
        self.pipes.close()

    def _listen(self, seconds: float) -> bool:
        """Whether there was any news."""
        output = self.pipes.receive(seconds)
        if output and len(self.unclaimed) <= LINE_BYTES:
            self.unclaimed += output
        return output is not None

    def _keep_errors(self, data: bytes) -> None:
        self.errors.add(data, self.answers)
        if self._on_error_output:
            self._on_error_output(data)

    def _how_it_ended(self) -> str:
        for _ in waits(self.process.pid, EXIT_STATUS_SECONDS):
            if (status := self.process.poll()) is not None:
                return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
            time.sleep(LONGEST_NAP / 10)
        return "closed its standard output"
