"""What `play` and `resume` share: their options, and the choice of a face for the session."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from simulator.cli import options
from simulator.cli.output import note
from simulator.core.errors import InputError, blaming
from simulator.core.game import SEATS
from simulator.match.session import Session
from simulator.match.starting import PlayOptions
from simulator.players.external import ProcessOptions
from simulator.storage.home import remember_as_latest

_OPTIONS = (
    click.option("--human", metavar="PLAYER", help="Who plays the human. Default: the keyboard."),
    click.option("--bot", metavar="PLAYER", help="Who plays the bot; `simulator list players` shows the choice."),
    click.option("--record", type=options.PATH, metavar="FILE", help="Save the game here, not in the data folder."),
    click.option("--screen", is_flag=True, help="Play on the full screen, with a map and arrow keys."),
    click.option("--trace", type=options.PATH, metavar="FILE", help="Write what outside players read and write."),
    options.max_turns,
    options.turn_timeout,
    options.force,
)


def live_options(function: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


@contextmanager
def play_options(trace: Path | None, turn_timeout: float, **chosen: Any) -> Iterator[PlayOptions]:
    with ExitStack() as stack:
        write = None
        if trace:
            with blaming(trace):
                _refuse_to_trace_over_a_game(trace, chosen["record"])
                write = partial(print, file=stack.enter_context(trace.open("w", encoding="utf-8", buffering=1)))
        yield PlayOptions(process_options=ProcessOptions(turn_timeout, write), **chosen)


def _refuse_to_trace_over_a_game(trace: Path, record: Path | None) -> None:
    """An older trace is replaced without asking. Nothing else is."""
    if record and trace.resolve() == record.resolve():
        raise InputError("--trace and --record need a file each")
    if trace.is_file():
        with trace.open("rb") as file:
            start = file.read(8)
        if start and not start.startswith(tuple(f"{seat} ".encode() for seat in SEATS)):
            raise InputError("the file exists, and is no trace; choose another name")


def is_on_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def has_full_screen() -> bool:
    return is_on_a_terminal() and os.environ.get("TERM") != "dumb"


def check_screen(screen: bool) -> None:
    """Refuse what cannot be shown, before any game file is made."""
    if screen and not has_full_screen():
        raise InputError("--screen needs a terminal")
    if is_on_a_terminal():
        from simulator.ui.theme import load_theme

        load_theme()


def play_session(session: Session, screen: bool, is_new: bool) -> None:
    """Each face is imported only when it is chosen, so that a plain game starts quickly."""
    assert session.log is not None
    remember_as_latest(session.log.path)
    session.log.syncs = bool(sys.stdin and sys.stdin.isatty())
    if is_on_a_terminal():
        _play_on_a_terminal(session, session.log.path, screen)
    else:
        from simulator.ui.pipe import play_piped

        play_piped(session, is_new, note)
    if not session.match.ending and not session.waits_for_keyboard:
        note(f"The {SEATS[session.match.timeline.state.seat]}'s script has no more commands.")


def _play_on_a_terminal(session: Session, path: Path, screen: bool) -> None:
    from simulator.ui.farewell import say_farewell
    from simulator.ui.printer import Printer
    from simulator.ui.theme import load_theme

    theme, began = load_theme(), time.monotonic()
    printer = Printer(theme)

    def farewell() -> None:
        context = click.get_current_context(silent=True)
        bot = context.params.get("bot") if context else None  # the replay has only its label
        say_farewell(printer, session.match, path, time.monotonic() - began, bot, screen)

    try:
        if screen:
            from simulator.ui.screen import GameScreen

            GameScreen(session, theme).perform()
        else:
            from simulator.ui.console import Console

            Console(session, printer).play()
    except KeyboardInterrupt:
        print()
        farewell()
        raise
    farewell()
