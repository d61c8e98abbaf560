"""What a typed line does. A pipe's goes to the rules as it is; a terminal's is translated, or held back."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Protocol

from simulator.core.game import HUMAN, AnyGame
from simulator.core.text import printable
from simulator.core.timeline import Step
from simulator.match.session import Session
from simulator.ui.phrases import guess, is_unfinished, meaning_of
lazy from simulator.core.frames import picture_of

HELP, UNDO = "help", "undo"
UNDO_MEANING = "Take back your last command."


class Display(Protocol):
    def show_turn(self, step: Step) -> None: ...

    def show_help(self) -> None: ...

    def show_undo(self, message: str) -> None: ...

    def show_hint(self, message: str) -> None: ...


class Keyboard:
    """It knows `help` and `undo`, and plays every other line."""

    def __init__(self, session: Session, display: Display) -> None:
        self.session = session
        self.has_left = False
        self._display = display

    def play(self, lines: Iterator[str]) -> None:
        """Until the game ends, the player leaves, or a script or `lines` has no more to say."""
        while not self.has_left:
            for step in self.session.run():
                self._display.show_turn(step)
            if not self.session.waits_for_keyboard or (line := next(lines, None)) is None:
                return
            self.handle(line)

    def handle(self, line: str) -> None:
        word, game = line.strip().lower(), self.session.match.game
        if word == HELP:
            self._display.show_help()
        elif word == UNDO:
            self._undo()
        elif step := self.session.send(line):
            self._display.show_turn(step)
            if step.event is game.vocabulary.invalid and not self.session.match.is_over:
                self._display.show_hint(f"Hint: {hint_for(game, step.command)}")

    def _undo(self) -> None:
        """It names the command and not the turn, whose number would tell whether the bot still takes turns."""
        timeline = self.session.match.timeline
        if turn := timeline.last_turn_of(HUMAN):
            self.session.undo()
            self._display.show_undo(f"Took back {printable(timeline.moves[turn - 1].command)}.")
        else:
            self._display.show_hint("Nothing to undo.")


@lru_cache(maxsize=256)
def hint_for(game: AnyGame, line: str) -> str:
    """It never suggests a command that the game warns of."""
    picture = picture_of(game)
    meanings = {**picture.phrases, **game.vocabulary.spellings, HELP: HELP, UNDO: UNDO}
    meant = meaning_of(line, meanings) or guess(line, meanings)
    if meant and meant not in picture.warnings:
        return f"did you mean {meant}?"
    return "it needs another word." if is_unfinished(line, meanings) else "help lists the commands."
