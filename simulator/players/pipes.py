"""A child's three standard streams, such that no write to them and no read from them can block us."""

import contextlib
import os
import queue
import select
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from subprocess import PIPE
from typing import IO

from simulator.players.process_group import ProcessGroup

READ_BYTES = 1 << 16
SHORT_READ_BYTES = 400  # Python allocates so few much faster
QUEUED_READS = 16


class Pipes(ABC):
    """Starts the child."""

    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], on_error_output: Callable[[bytes], None]
    ) -> None:
        self._far_end, self._input = os.pipe()
        try:
            self.process = ProcessGroup(
                command, stdin=self._far_end, stdout=PIPE, stderr=PIPE, bufsize=0, env=environment
            )
        except BaseException:
            os.close(self._far_end)
            os.close(self._input)
            raise
        assert self.process.stdout and self.process.stderr
        self._output, self._errors = self.process.stdout, self.process.stderr
        self._on_error_output = on_error_output
        self.has_hung_up = False

    @property
    @abstractmethod
    def has_unread_input(self) -> bool:
        """Whether the child has yet to read some of what was sent."""

    @abstractmethod
    def send(self, data: bytes | bytearray) -> None:
        """What the pipe cannot take now goes out later."""

    @abstractmethod
    def receive(self, seconds: float) -> bytes | None:
        """Wait for news, and give what came on standard output. None if there was no news of any kind."""

    def exchange(self, data: bytes | bytearray, seconds: float) -> bytes | None:
        self.send(data)
        return self.receive(seconds)

    @abstractmethod
    def end_input(self) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Once the child is dead."""


class ThreadedPipes(Pipes):
    """A thread for each pipe, because Windows cannot poll one."""

    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], on_error_output: Callable[[bytes], None]
    ) -> None:
        super().__init__(command, environment, on_error_output)
        os.close(self._far_end)
        self._to_send: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._news: queue.Queue[tuple[IO[bytes], bytes]] = queue.Queue(QUEUED_READS)
        self._sent = self._taken = 0
        self._open = {self._output, self._errors}
        threading.Thread(target=self._write, daemon=True).start()
        for pipe in self._open:
            threading.Thread(target=self._read, args=[pipe], daemon=True).start()

    @property
    def has_unread_input(self) -> bool:
        return self._taken < self._sent

    def send(self, data: bytes | bytearray) -> None:
        self._sent += len(data)
        self._to_send.put(bytes(data))

    def receive(self, seconds: float) -> bytes | None:
        try:
            pipe, data = self._news.get(timeout=seconds)
        except queue.Empty:
            return None
        if not data:
            self._open.remove(pipe)
            self.has_hung_up = self._output not in self._open
        elif pipe is self._errors:
            self._on_error_output(data)
        return data if pipe is self._output else b""

    def end_input(self) -> None:
        self._to_send.put(None)

    def close(self) -> None:
        while self._open and self.receive(0.1) is not None:
            pass

    def _write(self) -> None:
        with os.fdopen(self._input, "wb", buffering=0) as pipe:
            for data in iter(self._to_send.get, None):
                with contextlib.suppress(OSError):  # the next read says what became of the child
                    pipe.write(data)
                    if sys.platform == "win32":
                        os.fsync(self._input)  # on a pipe, this waits until the other end has read it all
                    self._taken += len(data)

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while data := pipe.read(READ_BYTES):
                self._news.put((pipe, data))
        self._news.put((pipe, b""))


if sys.platform == "win32":
    NativePipes = ThreadedPipes
else:
    import fcntl
    import termios

    class NativePipes(Pipes):
        """Polling spares each turn its changes of thread."""

        def __init__(
            self, command: Sequence[str], environment: Mapping[str, str], on_error_output: Callable[[bytes], None]
        ) -> None:
            super().__init__(command, environment, on_error_output)
            self._output_number = self._output.fileno()
            self._unsent = b""
            os.set_blocking(self._input, False)
            self._poll = select.poll()
            self._poll.register(self._errors, select.POLLIN)  # first, since it explains the answer
            self._poll.register(self._output, select.POLLIN)
            self._unread_at_close: bool | None = None
            self._only_output = [(self._output_number, select.POLLIN)]

        @property
        def has_unread_input(self) -> bool:
            if self._unread_at_close is not None:
                return self._unread_at_close
            return bool(self._unsent) or any(fcntl.ioctl(self._far_end, termios.FIONREAD, bytes(4)))

        def send(self, data: bytes | bytearray) -> None:
            data = self._unsent + data
            try:
                self._unsent = data[os.write(self._input, data) :]
            except BlockingIOError:
                self._unsent = data

        def receive(self, seconds: float) -> bytes | None:
            if self._unsent:
                self.send(b"")
                seconds = min(seconds, 0.001)
            output = None
            for number, _ in self._poll.poll(seconds * 1000):
                data = os.read(number, READ_BYTES)
                if not data:
                    self._poll.unregister(number)
                    self.has_hung_up |= number == self._output_number
                elif number != self._output_number:
                    self._on_error_output(data)
                output = data if number == self._output_number else output or b""
            return output

        def exchange(self, data: bytes | bytearray, seconds: float) -> bytes | None:
            """Nearly every turn is one write, one poll and one read."""
            if self._unsent or len(data) > select.PIPE_BUF:  # up to that, a write is all or nothing
                return super().exchange(data, seconds)
            try:
                os.write(self._input, data)
            except BlockingIOError:
                return super().exchange(data, seconds)
            if self._poll.poll(seconds * 1000) == self._only_output:
                return os.read(self._output_number, SHORT_READ_BYTES)
            return None

        def end_input(self) -> None:
            self._unsent = b""
            os.close(self._input)

        def close(self) -> None:
            self._unread_at_close = self.has_unread_input
            os.close(self._far_end)
            self._output.close()
            self._errors.close()
