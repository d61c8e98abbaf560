"""Play without a terminal: a command a line comes in, and exactly the human's new lines go out."""

import sys
from collections.abc import Iterator

from simulator.core import limits
from simulator.core.errors import InputError, Note, blaming
from simulator.core.game import HUMAN
from simulator.core.text import counted
from simulator.core.timeline import Step
from simulator.match.match import Match
from simulator.match.session import Session
from simulator.match.transcript import lines_for, opening_lines, verdict
from simulator.storage.files import decode
from simulator.ui.keyboard import HELP, UNDO, Keyboard


def play_piped(session: Session, is_new: bool, note: Note) -> None:
    if is_new:
        _show(opening_lines(session.match))
    try:
        Keyboard(session, _Pipe(session.match, note)).play(_input_lines())
    finally:
        match = session.match
        if match.forfeit and match.forfeit.details:
            note(match.forfeit.details)
        note(f"Outcome: {_standing(match)}. Saved in {session.path}")


def _standing(match: Match) -> str:
    """A game that can go on counts the human's moves, since its turns would tell whether the bot has left."""
    if match.is_over:
        return verdict(match)
    moves = match.timeline.turns_of(HUMAN)
    return f"{match.ending.name} after {counted(moves, 'move')} of the human"


class _Pipe:
    def __init__(self, match: Match, note: Note) -> None:
        self._match = match
        self._note = note

    def show_turn(self, step: Step) -> None:
        _show(lines_for(self._match, step, HUMAN))

    def show_help(self) -> None:
        self._note(f"Commands: {', '.join([*self._match.game.vocabulary.commands, UNDO, HELP])}")

    def show_hint(self, message: str) -> None:
        self._note(message)

    show_undo = show_hint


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
