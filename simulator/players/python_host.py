"""The process that runs a `python:` player, of the text form or the typed one."""

import faulthandler
import io
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple
lazy import pdb
lazy import traceback
lazy from copy import deepcopy

from simulator.core.errors import InputError, quoted
from simulator.players import host_protocol as protocol
from simulator.players.host_protocol import ClassSource, packed, unpacked
from simulator.players.python_class import MissingClassError, find_class, is_typed
lazy from simulator.core.registry import find_game
lazy from simulator.players.parameters import checked_values

ANSWER_LENGTH = 2000
DEBUG_HINT = "breakpoint() gives a prompt under `simulator play`, on a terminal and without --screen."


class Briefing(NamedTuple):
    game: str
    seat: str
    seed: int


class Heard:
    """The last reply: its text in `lines`, and the fields of the game's own reply class."""

    def __init__(self, lines: tuple[str, ...], pickled: bytes) -> None:
        self.lines = list(lines)
        self._pickled = pickled

    @property
    def typed(self) -> Any:
        return _reply(self._pickled)

    def __getattr__(self, name: str) -> Any:
        return getattr(_reply(object.__getattribute__(self, "_pickled")), name)

    def __repr__(self) -> str:
        return f"Heard({self.lines!r}, {self.typed!r})"


class _Link:
    """The pipes to the match."""

    requests: io.BufferedReader
    answers = -1

    def __init__(self) -> None:
        self.postponed: list[bytes] = []  # requests that came while the debugger waited for the user

    def lines(self) -> Iterator[bytes]:
        for line in self.requests:
            yield line
            while self.postponed:
                yield self.postponed.pop(0)

    def say(self, line: bytes) -> None:
        line = line.rstrip(b"\n") + b"\n"
        while line:
            line = line[os.write(self.answers, line) :]


_link = _Link()


class _FaultError(BaseException):
    """The arguments are the reason and the details. The player's `except Exception` does not catch it."""


@lru_cache(protocol.CACHED_REPLIES)
def _reply(pickled: bytes) -> Any:
    if "simulator.core.game" in sys.modules:
        return pickle.loads(pickled)
    _link.say(protocol.IMPORTING)  # the time that this takes is not the player's
    reply = pickle.loads(pickled)
    _link.say(protocol.IMPORTED)
    return reply


_message = lru_cache(protocol.CACHED_REPLIES)(unpacked)


@lru_cache(1024)
def _encoded(text: str) -> bytes:
    command, mark, note = " ".join(text.split())[:ANSWER_LENGTH].partition("#")
    if not command and not mark:
        raise _FaultError("answered with nothing but white space", f"act returned {quoted(text)}")
    return command.encode() + f"{mark}{note}\n".encode(errors="backslashreplace")


def _serve_text(make: Callable[..., Any], game: str, seat: str) -> None:
    player: Any = None
    seed, reply, answers = None, b"", _link.answers
    for line in _link.requests:
        if line == b"GO\n":
            try:
                if seed is not None:
                    player, seed = make(Briefing(game, seat, seed)), None
                command = player.act(Heard(*_message(reply)))
                if not isinstance(command, str):
                    raise _wrong_answer(command, "text")
                os.write(answers, _encoded(command))
            except BaseException as error:
                _link.say(_fault(error))
        elif line[:1] == protocol.NEW_MATCH:
            seed = int(line[1:])
        else:
            reply = line


def _serve_typed(make: Callable[..., Any], game: str) -> None:
    """A fault in `begin` or `hear` is the answer to the next GO."""
    vocabulary = find_game(game).vocabulary
    commands = {event: command for command, event in vocabulary.commands.items()} | {vocabulary.invalid: "?"}
    player: Any = None
    seed, event, fault = 0, None, b""
    for line in _link.lines():
        try:
            if line == b"GO\n":
                _link.say(fault or _typed_answer(player, commands))
            elif line[:1] == protocol.EVENT:
                event = vocabulary.events[int(line[1:])]
            elif line[:1] == protocol.NEW_MATCH:
                seed, event, fault = int(line[1:]), None, b""
            elif event is None:
                player = make()
                player.begin(seed, _reply(_message(line)[1]))
            elif not fault:
                player.hear(event, _reply(_message(line)[1]))
        except BaseException as error:
            fault = _fault(error)
            if line == b"GO\n":
                _link.say(fault)


def _typed_answer(player: Any, commands: dict[Any, str]) -> bytes:
    event = player.act()
    try:
        command = commands[event]
    except KeyError, TypeError:
        raise _wrong_answer(event, "command of the game's kit") from None
    try:
        note = player.note() if callable(getattr(player, "note", None)) else None
    except Exception as error:  # compiled play asks for no notes, so they must not change a result
        note = f"note() raised {error!r}"
    return _encoded(command if note is None else f"{command} # {note}")


def _wrong_answer(answer: object, wanted: str) -> _FaultError:
    return _FaultError(f"answered with {type(answer).__name__}, which is no {wanted}", f"act returned {quoted(answer)}")


def _fault(error: BaseException) -> bytes:
    if isinstance(error, _FaultError):
        return protocol.FAULT + packed(error.args)
    if type(error).__name__ == "BdbQuit":
        return protocol.FAULT + packed(("was stopped in the debugger", DEBUG_HINT))
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not protocol.is_host_frame(f'File "{frame.filename}')]
    reason = "exited" if isinstance(error, SystemExit) else f"raised {type(error).__name__}"
    return protocol.FAULT + packed((reason, "".join(report.format())))


class _Terminal(io.TextIOBase):
    """Standard input and output for a debugger: reading shows the user what was written, and waits for a line."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._unshown: list[str] = []

    def write(self, text: str) -> int:
        self._unshown.append(text)
        return len(text)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        _link.say(protocol.PROMPT + packed("".join(self._unshown)))
        self._unshown.clear()
        for line in _link.requests:
            if line[:1] == protocol.FOR_DEBUGGER:
                return str(unpacked(line[1:]))
            _link.postponed.append(line)
        return ""


def _set_up_debugging(has_prompt: bool) -> None:
    def debug(*arguments: object, **options: object) -> None:
        if os.environ.get("PYTHONBREAKPOINT") == "0":
            return
        caller = sys._getframe(1)
        if not has_prompt:
            place = f'File "{caller.f_code.co_filename}", line {caller.f_lineno}'
            raise _FaultError("reached a breakpoint", f"{place}\n{DEBUG_HINT}")
        terminal: Any = _Terminal()
        pdb.Pdb(stdin=terminal, stdout=terminal, skip=["simulator.players.*"], nosigint=True).set_trace(caller)

    sys.breakpointhook = debug


def _maker(source: ClassSource) -> tuple[Any, Callable[..., Any]]:
    """The class, and what makes a player of it."""
    try:
        cls = find_class(source)
    except MissingClassError as error:
        raise _FaultError(str(error), "") from None
    if isinstance(cls, type) and not hasattr(cls, "act"):
        raise _FaultError("has no method act" + ("()" if is_typed(cls) else "(reply)"), "")
    if not source.parameters:
        return cls, cls
    try:
        values = checked_values(cls, source.parameters, after_briefing=not is_typed(cls))
    except InputError as error:
        raise _FaultError(f"was given a wrong parameter: {error}", "") from None
    return cls, lambda *arguments: cls(*arguments, **deepcopy(values))


def main() -> None:
    _link.requests, _link.answers = protocol.take_standard_pipes()
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, all_threads=False)
    source, game, seat, has_prompt = unpacked(_link.requests.readline())
    _set_up_debugging(has_prompt)
    try:
        cls, make = _maker(source)
    except BaseException as error:
        _link.say(_fault(error))
        return
    if is_typed(cls):
        _link.say(protocol.TYPED)
        _serve_typed(make, game)
    else:
        _link.say(protocol.TEXT)
        _serve_text(make, game, seat)
