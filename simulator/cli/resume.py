from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from simulator.cli import options
from simulator.cli.live import check_screen, live_options, play_options, play_session
from simulator.cli.output import note
from simulator.cli.source import open_match, source_path
from simulator.core.errors import InputError
from simulator.core.game import UNFINISHED
from simulator.core.text import printable
from simulator.match.header import Parent
from simulator.match.match import Match, closing
from simulator.match.reading import glance, read_whole
from simulator.match.session import Session
from simulator.match.starting import PlayOptions, branched_game, resumed_game
from simulator.match.transcript import verdict
from simulator.storage.files import is_saved_run
from simulator.storage.home import recent_games
from simulator.storage.locks import refuse_if_locked
from simulator.storage.replay_file import ReplayWriter


@click.command("resume")
@click.argument("source", metavar="[REPLAY]", type=options.PATH, required=False)
@options.turn("Branch from the state after this turn, into a new file.")
@options.match
@live_options
def command(source: Path | None, turn: int | None, number: int | None, screen: bool, **live: Any) -> None:
    """Go on with an unfinished game in its own file, or branch from any turn of any game.

    Without a REPLAY, the latest game that can go on is meant, or with --turn the latest game.
    """
    check_screen(screen)
    path = source_path(source or (_latest_unfinished() if turn is None else None))
    with play_options([path], **live) as chosen:
        if turn is None and number is None and chosen.record is None and not (is_saved_run(path) or path.is_fifo()):
            _go_on(path, chosen, screen)
        else:
            branch(path, number, turn, chosen, screen)


def branch(path: Path, number: int | None, turn: int | None, chosen: PlayOptions, screen: bool) -> None:
    match, fault = open_match(path, number)
    if fault and (turn is None or turn > match.timeline.turns):
        raise fault
    if fault:
        note(f"Only the turns before this can be branched from: {fault}")
    if turn is None and match.is_over:
        raise _already_over(match, path)
    parent = Parent(printable(path.name), match.timeline.turns if turn is None else turn, number)
    with branched_game(match, parent, chosen) as session:
        play_session(session, chosen, screen, is_new=False)


def _latest_unfinished() -> Path | None:
    """A game that is damaged, or that another process is playing, cannot go on."""
    for path in recent_games():
        if (end := glance(path)) and end.outcome == UNFINISHED.name:
            with suppress(InputError, OSError):
                refuse_if_locked(path)
                if not read_whole(path).match.is_over:
                    note(f"Opening the latest game that can go on, {path}")
                    return path
    return None


def _go_on(path: Path, chosen: PlayOptions, screen: bool) -> None:
    with ReplayWriter(path) as log:  # the lock comes first, so that nobody appends after the reading
        reading = read_whole(path)
        match = reading.match
        if reading.is_closed:
            raise _already_over(match, path)
        if reading.tear:
            note(reading.tear)
        log.keep_only(reading.whole_bytes)
        if match.is_over:
            Session(match, {}, log).append(closing(match))
            note(f"The closing line is back in place. The game is over: {verdict(match)}.")
            return
        with resumed_game(match, log, chosen) as session:
            play_session(session, chosen, screen, is_new=False)


def _already_over(match: Match, path: Path) -> InputError:
    return InputError(f"the game is over: {verdict(match)}; branch from it with --turn N", source=str(path))
