"""What `play` and `resume` share: their options, and the choice of a display for the session."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from simulator.cli import options
from simulator.cli.output import note
from simulator.cli.streams import until_the_reader_leaves
from simulator.core.errors import InputError, blaming
from simulator.core.game import SEATS
from simulator.match.session import Session
from simulator.match.starting import PlayOptions
from simulator.players.external import ProcessOptions, prompt_for_debugger
from simulator.storage.files import open_afresh, refuse_to_overwrite
from simulator.storage.home import remember_as_latest
lazy from simulator.cli.sitting import Sitting
lazy from simulator.players.code_files import files_of_players
lazy from simulator.ui.pipe import play_piped
lazy from simulator.ui.theme import load_theme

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
def play_options(
    sources: Sequence[Path | str | None], trace: Path | None, turn_timeout: float, **chosen: Any
) -> Iterator[PlayOptions]:
    """`sources` are the files that the game comes from. No option may write over them, or over a player's."""
    if chosen["force"]:
        sources = [*sources, *files_of_players(chosen["human"], chosen["bot"])]
    if chosen["record"]:
        refuse_to_overwrite(chosen["record"], chosen["force"], sources)
    with ExitStack() as stack:
        write = None
        if trace:
            with blaming(trace):
                refuse_to_overwrite(trace, chosen["force"], [*sources, chosen["record"]])
                file = stack.enter_context(os.fdopen(open_afresh(trace, chosen["force"]), "w", 1, "utf-8"))
            write = partial(print, file=file)
        has_prompt = is_on_a_terminal() and not click.get_current_context().params.get("screen")
        process_options = ProcessOptions(turn_timeout, write, prompt_for_debugger if has_prompt else None, warn=note)
        yield PlayOptions(process_options=process_options, **chosen)


def is_on_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def has_full_screen() -> bool:
    return is_on_a_terminal() and os.environ.get("TERM") != "dumb"


def check_screen(screen: bool) -> None:
    """Refuse what cannot be shown, before any game file is made."""
    if screen and not has_full_screen():
        raise InputError("--screen needs a terminal")
    if is_on_a_terminal():
        load_theme()


def start_saving(session: Session) -> None:
    assert session.log is not None
    remember_as_latest(session.log.path)
    session.log.syncs = bool(sys.stdin and sys.stdin.isatty())


def play_session(session: Session, chosen: PlayOptions, screen: bool, is_new: bool, map: Any = None) -> None:
    start_saving(session)
    if is_on_a_terminal():
        Sitting(chosen, screen, map).play(session)
    else:
        with until_the_reader_leaves():
            play_piped(session, is_new, note)
    if not session.match.is_over and not session.waits_for_keyboard:
        note(f"The {SEATS[session.match.timeline.state.seat]}'s script has no more commands.")
