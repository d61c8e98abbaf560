"""The process that runs a `python:` player. It reads a reply a line, and answers each with a command or a fault."""

import binascii
import faulthandler
import json
import linecache
import os
import pickle
import signal
import sys
import traceback
import types
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

from attrs import frozen

from simulator.core.errors import quoted, unknown
from simulator.core.limits import COMMAND_LENGTH

NEW_MATCH, COMMAND, FAULT, READY = b"*", b"=", b"!", b"ready"
CACHED_REPLIES = 4096


@frozen
class Briefing:
    game: str
    seat: str
    seed: int


class Heard:
    """The last reply: its text in `lines`, and the fields of the game's own reply class."""

    def __init__(self, lines: tuple[str, ...], typed: object) -> None:
        self.lines = list(lines)
        self.typed = typed

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "typed"), name)

    def __repr__(self) -> str:
        return f"Heard({self.lines!r}, {self.typed!r})"


@lru_cache(CACHED_REPLIES)
def _unpacked(line: bytes) -> Any:
    return pickle.loads(binascii.a2b_base64(line))


def _take_the_pipes() -> tuple[BinaryIO, int]:
    """The player's `print` goes to standard error, and its `input` finds nothing."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, answers


def _load(path: str, source: str) -> types.ModuleType:
    """From the source that came along, since a cluster's worker has no such file."""
    name = Path(path).stem
    module = types.ModuleType(f"{name}_player" if name in sys.modules else name)
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(Path(path).parent))
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    exec(compile(source, path, "exec"), vars(module))
    return module


def _fault(reason: str, details: str = "") -> bytes:
    return FAULT + json.dumps([reason, details]).encode()


def _crash(error: BaseException) -> bytes:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
    reason = "exited" if isinstance(error, SystemExit) else f"raised {type(error).__name__}"
    return _fault(reason, "".join(report.format()).rstrip()[-4096:])


def _answer(command: object) -> bytes:
    if not isinstance(command, str):
        return _fault(f"answered with {type(command).__name__}, which is no text", f"act returned {quoted(command)}")
    return COMMAND + " ".join(command.split())[:COMMAND_LENGTH].encode()


def _serve(requests: BinaryIO, answers: int, cls: Any, game: str, seat: str) -> None:
    player, briefing = None, None
    for line in requests:
        if line.startswith(NEW_MATCH):
            briefing = Briefing(game, seat, int(line[1:]))
            continue
        try:
            if briefing:
                player, briefing = cls(briefing), None
            answer = _answer(player.act(Heard(*_unpacked(line))))  # type: ignore[union-attr]
        except BaseException as error:
            answer = _crash(error)
        os.write(answers, answer + b"\n")


def main() -> None:
    requests, answers = _take_the_pipes()
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, all_threads=False)
    path, source, name, game, seat = _unpacked(requests.readline())
    try:
        found = vars(_load(path, source))
        classes = [key for key, value in found.items() if isinstance(value, type)]
        if name not in found:
            greeting = _fault(f"names an {unknown('class', name, classes)}" if classes else "defines no class")
        elif isinstance(found[name], type) and not hasattr(found[name], "act"):
            greeting = _fault("has no method act(reply)")
        else:
            greeting = READY
    except BaseException as error:
        greeting = _crash(error)
    os.write(answers, greeting + b"\n")
    if greeting == READY:
        _serve(requests, answers, found[name], game, seat)


if __name__ == "__main__":
    main()
