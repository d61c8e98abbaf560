"""A child's three standard streams, such that no write to them and no read from them can block us."""

import contextlib
import os
import queue
import select
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import IO

READ_BYTES = 1 << 16
QUEUED_READS = 16


class Pipes(ABC):
    def __init__(self, process: subprocess.Popen[bytes], on_error_output: Callable[[bytes], None]) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._input, self._output, self._errors = process.stdin, process.stdout, process.stderr
        self._on_error_output = on_error_output
        self.backlog = 0  # bytes that the child has yet to take
        self.has_hung_up = False

    @abstractmethod
    def send(self, data: bytes) -> None:
        """What the pipe cannot take now goes out later."""

    @abstractmethod
    def receive(self, seconds: float) -> bytes | None:
        """Wait for news, and give what came on standard output. None if there was no news of any kind."""

    @abstractmethod
    def end_input(self) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Once the child is dead."""


class ThreadedPipes(Pipes):
    """A thread for each pipe, because Windows cannot poll one."""

    def __init__(self, process: subprocess.Popen[bytes], on_error_output: Callable[[bytes], None]) -> None:
        super().__init__(process, on_error_output)
        self._to_send: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._news: queue.Queue[tuple[IO[bytes], bytes]] = queue.Queue(QUEUED_READS)
        self._sent = self._taken = 0
        self._open = {self._output, self._errors}
        threading.Thread(target=self._write, daemon=True).start()
        for pipe in self._open:
            threading.Thread(target=self._read, args=[pipe], daemon=True).start()

    def send(self, data: bytes) -> None:
        self._sent += len(data)
        self.backlog = self._sent - self._taken
        self._to_send.put(data)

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
        with self._input:
            for data in iter(self._to_send.get, None):
                with contextlib.suppress(OSError):  # the next read says what became of the child
                    self._input.write(data)
                self._taken += len(data)

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while data := pipe.read(READ_BYTES):
                self._news.put((pipe, data))
        self._news.put((pipe, b""))


if sys.platform == "win32":
    NativePipes = ThreadedPipes
else:

    class NativePipes(Pipes):
        """Polling spares each turn its changes of thread."""

        def __init__(self, process: subprocess.Popen[bytes], on_error_output: Callable[[bytes], None]) -> None:
            super().__init__(process, on_error_output)
            self._input_number, self._output_number = self._input.fileno(), self._output.fileno()
            self._unsent = b""
            os.set_blocking(self._input_number, False)
            self._poll = select.poll()
            self._poll.register(self._errors, select.POLLIN)  # first, since it explains the answer
            self._poll.register(self._output, select.POLLIN)

        def send(self, data: bytes) -> None:
            data = self._unsent + data
            try:
                self._unsent = data[os.write(self._input_number, data) :]
            except BlockingIOError:
                self._unsent = data
            except BrokenPipeError:
                self._unsent = b""  # the next read says what became of the child
            self.backlog = len(self._unsent)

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

        def end_input(self) -> None:
            self._unsent = b""
            self._input.close()

        def close(self) -> None:
            self._output.close()
            self._errors.close()
