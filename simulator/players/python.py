"""`python:FILE:CLASS`. The class runs in a process of its own, so that nothing it does can harm the match."""

import binascii
import json
import pickle
import signal
import sys
import time
from functools import lru_cache
from typing import Any

from simulator.core.errors import InputError
from simulator.core.game import SEATS, AnyGame
from simulator.players import python_host as host
from simulator.players.child import Child, ChildError, SilenceError
from simulator.players.external import Fault, ProcessOptions
from simulator.players.program import Program

STACK_DUMP_SECONDS = 0.05


def _packed(value: object) -> bytes:
    return binascii.b2a_base64(pickle.dumps(value))


class PythonPlayer(Program):
    """A program whose replies travel as values, so that they keep their typed fields."""

    def __init__(
        self, label: str, game: AnyGame, seat: int, process_options: ProcessOptions, path: str, source: str, name: str
    ):
        super().__init__(label, game, seat, process_options, [sys.executable, "-P", "-u", "-m", host.__name__])
        self._introduction = _packed((path, source, name, game.name, SEATS[seat]))
        self._pack_reply = lru_cache(host.CACHED_REPLIES)(lambda reply: _packed((tuple(game.lines(reply)), reply)))

    def _start(self) -> None:
        super()._start()
        child = self._child
        assert child is not None
        try:
            answer = child.ask(self._introduction, self._allowance)
            fault = None if answer == host.READY else Fault(*json.loads(answer[1:]))
        except SilenceError:
            fault = Fault(f"did not load within {self._allowance:g} s", child.error_tail())
        except ChildError as error:
            fault = Fault(str(error), child.error_tail())
        if fault:
            self._child = None
            child.stop()
            raise InputError(f"cannot start: it {fault.reason}\n{fault.details}".rstrip(), source=self.label)

    def _greet(self, seed: int) -> None:
        self._outbox = host.NEW_MATCH + b"%d\n" % seed
        self._trace("→", f"START {self.game.name} {SEATS[self.seat]} {seed}")

    def _tell(self, reply: Any) -> None:
        self._outbox += self._pack_reply(reply)
        if self._options.trace:
            self._trace("→", "\n".join(self.game.lines(reply)))

    def _ask(self, child: Child) -> str | Fault:
        question, self._outbox = self._outbox, b""
        try:
            answer = child.ask(question, self._allowance)
        except SilenceError:
            if sys.platform != "win32":
                child.process_group.send_signal(signal.SIGUSR1)  # the host then prints where it is stuck
                time.sleep(STACK_DUMP_SECONDS)
            raise
        return answer[1:].decode() if answer.startswith(host.COMMAND) else Fault(*json.loads(answer[1:]))

    def _silence(self, reason: str, error_tail: str) -> Fault:
        """The host's own frames end the dump."""
        return Fault(reason, error_tail.partition(f'  File "{host.__file__}"')[0].rstrip())

    def _send_end(self, child: Child, last_line: str) -> None:
        self._trace("→", last_line)
