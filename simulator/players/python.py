"""`python:FILE:CLASS`. The class runs in a process of its own, so that nothing it does can harm the match."""

import math
import pickle
import signal
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from simulator.core.errors import InputError
from simulator.core.game import SEATS, AnyGame
from simulator.players import host_protocol as protocol
from simulator.players import process_player
from simulator.players.child import Child, ChildError, SilenceError
from simulator.players.error_text import shortened
from simulator.players.external import Forfeit, ProcessOptions
from simulator.players.host_protocol import ClassSource, packed, unpacked
from simulator.players.own_python import python_command
from simulator.players.process_player import GO, ProcessPlayer

HOST = python_command("simulator.players.python_host")
STACK_DUMP_SECONDS = 0.05


@cache
def _reply_packer(game: AnyGame) -> Callable[[Any], bytes]:
    """The value is pickled by itself, so that a bot that reads only the lines never has to import the game."""
    return lru_cache(protocol.CACHED_REPLIES)(lambda reply: packed((tuple(game.lines(reply)), pickle.dumps(reply))))


class PythonPlayer(ProcessPlayer):
    def __init__(self, label: str, game: AnyGame, seat: int, process_options: ProcessOptions, source: ClassSource):
        super().__init__(label, game, seat, process_options, HOST)
        self._introduction = packed((source, game.name, SEATS[seat], process_options.prompt is not None))

    def _encode(self, reply: Any) -> bytes:
        return _reply_packer(self.game)(reply)

    def _start(self) -> None:
        super()._start()
        child = self._child
        assert child is not None
        child.pipes.send(self._introduction)
        try:
            greeting = self._read(child, self._allowance)
        except SilenceError:
            cause = f"did not load within {self._allowance:g} s; a larger --turn-timeout gives it longer"
            greeting = self._explain_silence(child, cause)
        except ChildError as error:
            greeting = self._failure(error)
        if isinstance(greeting, Forfeit):
            if self._child:
                self._discard(child)
            raise InputError(f"cannot start: it {greeting.reason}\n{greeting.details}".rstrip(), source=self.label)
        self.remembers = greeting == protocol.TYPED

    def _greet(self, seed: int, opening: Any) -> None:
        self._outbox += b"%s%d\n%s" % (protocol.NEW_MATCH, seed, self._encode(opening))

    def _ask(self, child: Child) -> bytes | Forfeit:
        turns = max(self._outbox.count(b"\n" + protocol.EVENT), 1)  # more than one when it is catching up
        child.pipes.send(self._outbox + GO)
        self._outbox.clear()
        self._trace("→", "GO")
        self._is_routine = not self._options.trace
        return self._read(child, self._allowance + (turns - 1) * self._options.turn_timeout)

    def _answer(self, child: Child) -> bytes | Forfeit:
        return self._read(child, self._allowance)

    def _read(self, child: Child, seconds: float) -> bytes | Forfeit:
        """The host's next answer. Before it, the host may import the game or talk to the user."""
        left = seconds
        while True:
            line = child.read_line(left)
            kind = line[:1]
            if kind == protocol.FAULT:
                reason, details = unpacked(line[1:])
                return Forfeit(reason, shortened(details))
            if kind == protocol.IMPORTING:
                left = seconds + process_player.START_UP_SECONDS
            elif kind == protocol.IMPORTED:
                left = seconds
            elif kind == protocol.PROMPT and self._options.prompt:
                child.pipes.send(protocol.FOR_DEBUGGER + packed(self._options.prompt(unpacked(line[1:]))))
                left = seconds = math.inf
            else:
                return line

    def _take_leave(self, child: Child, last_line: str) -> None:
        if self.remembers and self._outbox:
            child.pipes.send(self._outbox)  # a typed player hears its last turn too

    def _explain_silence(self, child: Child, reason: str) -> Forfeit:
        if sys.platform != "win32":
            child.process.send_signal(signal.SIGUSR1)  # the host then prints where it is stuck
            child.listen(STACK_DUMP_SECONDS)
        self._discard(child)
        lines = [line for line in str(child.errors).splitlines() if not protocol.is_host_frame(line)]
        return Forfeit(reason, "\n".join(lines), was_mute=not child.answers)
