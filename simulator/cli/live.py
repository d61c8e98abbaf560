"""What `play` and `resume` share: their options, and the choice of a face for the session."""

import sys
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
from simulator.match.starting import Choices
from simulator.players.outsider import Handling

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
def choices_from(trace: Path | None, turn_timeout: float, **chosen: Any) -> Iterator[Choices]:
    with ExitStack() as stack:
        write = None
        if trace:
            with blaming(trace):
                _refuse_to_trace_over_a_game(trace, chosen["record"])
                write = partial(print, file=stack.enter_context(trace.open("w", encoding="utf-8", buffering=1)))
        yield Choices(handling=Handling(turn_timeout, write), **chosen)


def _refuse_to_trace_over_a_game(trace: Path, record: Path | None) -> None:
    """An older trace is replaced without asking. Nothing else is."""
    if record and trace.resolve() == record.resolve():
        raise InputError("--trace and --record need a file each")
    if trace.is_file():
        with trace.open("rb") as file:
            start = file.read(8)
        if start and not start.startswith(tuple(f"{seat} ".encode() for seat in SEATS)):
            raise InputError("the file exists, and is no trace; choose another name")


def check_screen(screen: bool) -> None:
    if screen and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("--screen needs a terminal")


def play_session(session: Session, screen: bool, is_new: bool) -> None:
    from simulator.ui.pipe import play_piped

    play_piped(session, is_new, note)
