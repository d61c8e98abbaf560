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
from simulator.match.match import Match
from simulator.match.starting import PlayOptions
from simulator.match.transcript import snapshot, transcript
from simulator.storage.replay_format import encode_line


@click.command("replay")
@click.argument("source", type=options.PATH, required=False)
@options.match
@options.turn("Open the viewer at this turn, or print up to it. Turn 0 is the start.")
@click.option("--as", "seat_name", metavar="SEAT", help="Show only what this seat knew: human or bot.")
@click.option("--json", "as_json", is_flag=True, help="Print the state after the turn.")
def command(source: Path | None, number: int | None, turn: int | None, seat_name: str | None, as_json: bool) -> None:
    """Watch a saved game on a terminal, or print its transcript into a pipe.

    SOURCE is a replay, or a saved run with --match. Without it, the latest saved game is meant.
    """
    path = source_path(source)
    match, fault = open_match(path, number)
    seat = None if seat_name is None else SEATS.index(choose("seat", seat_name, match.game.seats))
    if fault and (match.timeline.turns < turn if turn is not None else as_json):
        raise fault
    with blaming(path):
        match.timeline.state_at(turn or 0)
    if as_json:
        sys.stdout.write(encode_line(snapshot(match, turn, seat)).decode())
    elif has_full_screen():
        if (chosen := _watch(match, path, number, turn or 0, seat, fault)) is not None:
            from simulator.cli.resume import branch

            branch(path, number, chosen, PlayOptions(), screen=True)
            return
    else:
        lines = transcript(match, turn, seat, is_whole=fault is None)
        with until_the_reader_leaves():
            while block := list(islice(lines, 1000)):
                print("\n".join(block))
    if fault:
        raise fault


def _watch(
    match: Match, path: Path, number: int | None, turn: int, seat: int | None, fault: InputError | None
) -> int | None:
    """Gives the turn at which the user chose to take over."""
    from simulator.ui.end_screen import has_outside_bot, shell_command
    from simulator.ui.theme import load_theme
    from simulator.ui.viewer import Viewer

    def takeover_refusal(turn: int) -> str | None:
        if not has_outside_bot(match):
            return None
        which = () if number is None else ("--match", number)
        resume = shell_command("resume", path, *which, "--turn", turn, "--bot", "PLAYER")
        return f"The bot is not built in, so leave and name one: {resume}"

    return Viewer(match, load_theme(), turn, seat, fault, takeover_refusal).run_or_raise()
