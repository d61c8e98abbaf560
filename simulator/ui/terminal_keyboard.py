"""A terminal's keyboard: it takes the usual words of text games, plays no mistake, and asks before a loss."""

from typing import Protocol

from simulator.core.frames import picture_of
from simulator.core.game import HUMAN
from simulator.match.session import Session
from simulator.match.views import View
from simulator.ui.frame_history import history_of
from simulator.ui.keyboard import HELP, UNDO, Display, Keyboard, hint_for
from simulator.ui.phrases import meaning_of

MAP, RECAP, SAVE, LEAVE = "map", "look", "save", "q"
YES = ("y", "yes")
# A game's own commands and phrases come before these.
OWN_PHRASES = {
    **dict.fromkeys(("?", "h", "commands", "instructions"), HELP),
    **dict.fromkeys(("u", "oops", "take back"), UNDO),
    **dict.fromkeys((MAP, "m", "show map"), MAP),
    **dict.fromkeys((RECAP, "l", "look around", "i", "inventory", "where", "where am i"), RECAP),
    **dict.fromkeys((SAVE, "save game"), SAVE),
    **dict.fromkeys((LEAVE, "bye", "save and quit", "save and exit", "save and leave"), LEAVE),
}


class TerminalDisplay(Display, Protocol):
    def show_map(self) -> None: ...

    def show_recap(self) -> None:
        """The latest reply again."""


class TerminalKeyboard(Keyboard):
    _display: TerminalDisplay

    def __init__(self, session: Session, display: TerminalDisplay) -> None:
        super().__init__(session, display)
        self.unconfirmed: str | None = None  # the command that the next line says yes or no to
        self._picture = picture_of(session.match.game)
        self._commands = {**self._picture.phrases, **session.match.game.vocabulary.spellings}

    def handle(self, line: str) -> None:
        if self.unconfirmed:
            self._confirm(self.unconfirmed, line)
        elif word := meaning_of(line, {HELP: HELP, UNDO: UNDO}):
            super().handle(word)
        elif command := meaning_of(line, self._commands):
            self._play_or_ask(command)
        elif wish := meaning_of(line, OWN_PHRASES):
            self._grant(wish)
        elif line.strip():
            hint = hint_for(self.session.match.game, self.session.match.game.vocabulary.spell(line))
            self._display.show_hint(f"No such command (no turn lost); {hint}")

    def _play_or_ask(self, command: str) -> None:
        if command in self._picture.warnings and (
            warning := history_of(View(self.session.match, HUMAN)).view.warning(command)
        ):
            self.unconfirmed = command
            self._display.show_hint(f"{warning} Are you sure? (y/n)")
        else:
            super().handle(command)

    def _confirm(self, command: str, answer: str) -> None:
        self.unconfirmed = None
        if answer.strip().lower() in YES:
            super().handle(command)
        elif meaning_of(answer, OWN_PHRASES) == LEAVE and not meaning_of(answer, self._commands):
            self._grant(LEAVE)
        else:
            self._display.show_hint("The game goes on. To leave it and come back later, use q.")

    def _grant(self, wish: str) -> None:
        if wish == MAP:
            self._display.show_map()
        elif wish == RECAP:
            self._display.show_recap()
        elif wish == SAVE:
            self._display.show_hint("Every turn is saved as you play it. To leave and come back later, use q.")
        elif wish == LEAVE:
            self.has_left = True
        else:
            super().handle(wish)
