"""Play without a terminal: a command a line comes in, and exactly the human's new lines go out."""

import sys
from collections.abc import Callable, Iterator

from simulator.core import limits
from simulator.core.errors import InputError, blaming
from simulator.core.game import HUMAN
from simulator.match.session import Session
from simulator.match.transcript import lines_for, verdict
from simulator.storage.files import decode


def play_piped(session: Session, is_new: bool, note: Callable[[str], None]) -> None:
    match = session.match
    if is_new:
        _show(match.opening_lines())
    try:
        typed = _input_lines()
        while True:
            for step in session.run():
                _show(lines_for(match, step, HUMAN))
            if not session.waits_for_keyboard or (line := next(typed, None)) is None:
                break
            word = line.strip().lower()
            if word == "help":
                note(f"Commands: {', '.join(match.game.vocabulary.commands)}, undo, help")
            elif word == "undo":
                note(f"Back at turn {match.timeline.turns}." if session.undo() else "Nothing to undo.")
            elif own := session.send(line):
                _show(lines_for(match, own, HUMAN))
    finally:
        if match.forfeit and match.forfeit.details:
            note(match.forfeit.details)
        note(f"Outcome: {verdict(match)}. Saved in {session.path}")


def _show(lines: list[str]) -> None:
    if lines:
        sys.stdout.write("\n".join(lines) + "\n")
        sys.stdout.flush()


def _input_lines() -> Iterator[str]:
    number = 0
    with blaming("standard input"):
        while sys.stdin and (line := sys.stdin.buffer.readline(limits.LINE_BYTES + 1)):
            number += 1
            if len(line) > limits.LINE_BYTES:
                raise InputError(f"the line is over the limit of {limits.LINE_BYTES >> 20} MiB", number)
            yield decode(line, number)
