import os
import sys
from itertools import islice
from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.live import has_full_screen
from simulator.cli.source import open_match, source_path
from simulator.cli.streams import until_the_reader_leaves
from simulator.core.errors import InputError, blaming, choose
from simulator.core.game import SEATS
from simulator.match.following import Follower, followed_transcript
from simulator.match.match import Match
from simulator.match.starting import PlayOptions
from simulator.match.transcript import snapshot, transcript
from simulator.storage.files import is_saved_run
from simulator.storage.replay_format import encode_line
lazy from simulator.cli.resume import branch
lazy from simulator.cli.sitting import has_outside_bot, suggest
lazy from simulator.ui.printer import Printer
lazy from simulator.ui.theme import load_theme
lazy from simulator.ui.viewer import Viewer


@click.command("replay")
@click.argument("source", type=options.PATH, required=False)
@options.match
@options.turn("Open the viewer at this turn, or print up to it. Turn 0 is the start.")
@click.option("--as", "seat_name", metavar="SEAT", help="Show only what this seat knew: human or bot.")
@click.option("--json", "as_json", is_flag=True, help="Print the state after the turn.")
@click.option("--follow", is_flag=True, help="Keep up with a game that another process is playing.")
def command(
    source: Path | None, number: int | None, turn: int | None, seat_name: str | None, as_json: bool, follow: bool
) -> None:
    """Watch a saved game on a terminal, or print its transcript into a pipe.

    SOURCE is a replay, or a saved run with --match. Without it, the latest saved game is meant.
    """
    path = source_path(source)
    if follow:
        if as_json or turn is not None or number is not None:
            raise InputError("--follow shows a replay as it grows, so it takes no --json, --turn or --match")
        _follow(path, seat_name)
        return
    match, fault = open_match(path, number)
    seat = _seat(match, seat_name)
    if fault and (match.timeline.turns < turn if turn is not None else as_json):
        raise fault
    with blaming(path):
        match.timeline.state_at(turn or 0)
    if as_json:
        sys.stdout.write(encode_line(snapshot(match, turn, seat)).decode())
    elif has_full_screen():
        if (chosen := _watch(match, turn or 0, seat, fault)) is not None:
            _take_over(match, path, number, chosen)
            return
    else:
        lines = transcript(match, turn, seat, is_whole=fault is None)
        with until_the_reader_leaves():
            while block := list(islice(lines, 1000)):
                print("\n".join(block))
    if fault:
        raise fault


def _follow(path: Path, seat_name: str | None) -> None:
    if os.path.isfile(path) and is_saved_run(path):
        raise InputError("--follow is for a replay, and this is a saved run", source=str(path))
    follower = Follower(path)
    reading, seat = follower.reading, _seat(follower.reading.match, seat_name)
    if has_full_screen():
        follower.catch_up()
        if (chosen := _watch(reading.match, reading.match.timeline.turns, seat, reading.fault, follower)) is not None:
            _take_over(reading.match, path, None, chosen)
            return
    else:
        with until_the_reader_leaves():
            for lines in filter(None, followed_transcript(follower, seat)):
                print("\n".join(lines), flush=True)
    if reading.fault:
        raise reading.fault


def _seat(match: Match, name: str | None) -> int | None:
    return None if name is None else SEATS.index(choose("seat", name, match.game.seats))


def _watch(
    match: Match, turn: int, seat: int | None, fault: InputError | None, follower: Follower | None = None
) -> int | None:
    """Gives the turn at which the user chose to take over."""
    return Viewer(match, load_theme(), turn, seat, fault, follower).run_or_raise()


def _take_over(match: Match, path: Path, number: int | None, turn: int) -> None:
    if has_outside_bot(match):
        options = (*(() if number is None else ("--match", number)), "--turn", turn, "--bot", "PLAYER")
        suggest(Printer(load_theme()), "The bot is not built in, so name one to take over", "resume", path, *options)
    else:
        branch(path, number, turn, PlayOptions(), screen=True)
