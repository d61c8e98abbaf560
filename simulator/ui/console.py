"""The line console: a prompt with history and completion, and replies in colour."""

import sys
from collections.abc import Iterator

from simulator.core.frames import Tone, toned
from simulator.core.game import HUMAN, SEATS
from simulator.core.timeline import Step
from simulator.match.session import Session
from simulator.match.views import View
from simulator.ui.frame_history import history_of
from simulator.ui.keyboard import HELP, UNDO, UNDO_MEANING
from simulator.ui.overview import print_map
from simulator.ui.printer import Printer, table
from simulator.ui.terminal_keyboard import LEAVE, MAP, TerminalKeyboard

RECAP_COMMANDS = 4
_OWN_COMMANDS = (
    (MAP, "Draw what you have learnt. It costs no turn."),
    (f"{UNDO}, or u", UNDO_MEANING),
    (f"{HELP}, or ?", "Show this, and more. Tab completes a command."),
    (f"{LEAVE}, or Ctrl-D", "Leave, and come back later. The game is saved."),
)


class Console:
    def __init__(self, session: Session, printer: Printer) -> None:
        self._session = session
        self._printer = printer
        self._view = View(session.match, HUMAN)

    def play(self, introduces: bool = True) -> None:
        self._printer.lines([toned(self._view.title.upper(), Tone.NARRATIVE)])
        if self._session.has_keyboard and introduces:
            self._printer.paragraph(self._view.introduction, Tone.NARRATIVE)
            self._list_commands()
        self._recap(RECAP_COMMANDS, "You left off here:")
        TerminalKeyboard(self._session, self).play(self._typed_lines())

    def show_turn(self, step: Step) -> None:
        self._printer.lines(self._view.reply(step) if self._session.has_keyboard else self._view.exchange(step))

    def show_help(self) -> None:
        self._list_commands()
        for paragraph in self._view.picture.advice:
            self._printer.paragraph(paragraph, Tone.PLAIN)

    def show_hint(self, message: str) -> None:
        self._printer.paragraph(message, Tone.NARRATIVE)

    def show_undo(self, message: str) -> None:
        self._printer.lines([toned(message, Tone.NARRATIVE)])
        self._recap(1, "Before that:")

    def show_recap(self) -> None:
        self._recap(1, "Nothing has changed since:")

    def show_map(self) -> None:
        if self._session.match.game.picture:
            history = history_of(View(self._session.match, HUMAN))
            print_map(self._printer, history, spare_lines=5)
            self._printer.lines([toned("; ".join(history.facts(history.last)))])
        else:
            self.show_hint("This game has no map.")

    def _list_commands(self) -> None:
        commands = [(control.typed, control.meaning) for control in self._view.picture.controls]
        self._printer.lines([(), *table([*commands, *_OWN_COMMANDS]), ()])

    def _recap(self, commands: int, heading: str) -> None:
        """Show where the human stands: by its latest commands with their replies, or else by the opening."""
        timeline, view = self._session.match.timeline, View(self._session.match, HUMAN)  # with the latest undos
        if latest := timeline.last_turn_of(HUMAN):
            steps = [step for step in timeline.steps(max(latest - len(SEATS) * commands, 0)) if step.seat == HUMAN]
            self.show_hint(heading)
            self._printer.lines(line for step in steps[-commands:] for line in view.exchange(step))
        else:
            self._printer.lines(self._view.opening())

    def _typed_lines(self) -> Iterator[str]:
        on, off = self._printer.codes(Tone.INPUT)
        has_readline = _complete_with([*self._session.match.game.vocabulary.commands, UNDO, HELP, MAP])
        prompt = f"\1{on}\2> " if has_readline and on else f"{on}> "  # readline must not count what is invisible
        while True:
            try:
                line = input(prompt)
                line.encode()
            except EOFError:
                print()
                return
            except UnicodeError:
                self.show_hint("That was not UTF-8 text, so it was not played.")
                continue
            finally:
                sys.stdout.write(off)
            yield line


def _complete_with(commands: list[str]) -> bool:
    """Switch on history and Tab, where Python has them."""
    if sys.platform == "win32":
        return False  # the console keeps a history itself
    try:
        import readline
    except ImportError:
        return False

    def complete(begun: str, number: int) -> str | None:
        fitting = [command for command in commands if command.lower().startswith(begun.lstrip().lower())]
        return fitting[number] if number < len(fitting) else None

    readline.set_completer(complete)
    readline.set_completer_delims("")
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
    return True
