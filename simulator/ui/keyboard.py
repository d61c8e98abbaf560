"""What a typed line does, whichever display it was typed into: `help`, `undo`, or a command."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Protocol

from simulator.core.errors import nearest
from simulator.core.game import HUMAN
from simulator.core.text import printable
from simulator.core.timeline import Step
from simulator.core.vocabulary import Vocabulary
from simulator.match.session import Session

HELP, UNDO = "help", "undo"
UNDO_MEANING = "Take back your last command."


class Display(Protocol):
    def show_turn(self, step: Step) -> None: ...

    def show_help(self) -> None: ...

    def show_undo(self, message: str) -> None: ...

    def show_hint(self, message: str) -> None: ...


def play_lines(session: Session, lines: Iterator[str], display: Display) -> None:
    """Play until the game ends, or a player or `lines` has no more to say."""
    while True:
        for step in session.run():
            display.show_turn(step)
        if not session.waits_for_keyboard or (line := next(lines, None)) is None:
            return
        handle_line(session, line, display)


def handle_line(session: Session, line: str, display: Display) -> None:
    word, timeline, vocabulary = line.strip().lower(), session.match.timeline, session.match.game.vocabulary
    if word == HELP:
        display.show_help()
    elif word == UNDO:
        # It names the command and not the turn, whose number would tell whether the bot still takes turns.
        if turn := timeline.last_turn_of(HUMAN):
            command = timeline.moves[turn - 1].command
            session.undo()
            display.show_undo(f"Took back {printable(command)}.")
        else:
            display.show_hint("Nothing to undo.")
    elif step := session.send(line):
        display.show_turn(step)
        if step.event is vocabulary.invalid and not session.match.is_over:
            display.show_hint(_hint(vocabulary, step.command))


@lru_cache(maxsize=256)
def _hint(vocabulary: Vocabulary[Any], typed: str) -> str:
    meanings = vocabulary.spellings | {HELP: HELP, UNDO: UNDO}
    begun = next((spelling for spelling in meanings if spelling.startswith(typed.lower())), None)
    guess = begun or nearest(typed, meanings)
    return f"Hint: did you mean {meanings[guess]}?" if guess else "Hint: help lists the commands."
