import sys
from itertools import islice
from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.source import open_match, source_path
from simulator.core.errors import blaming, choose
from simulator.core.game import SEATS
from simulator.match.transcript import snapshot, transcript
from simulator.storage.replay_format import encode_line


@click.command("replay")
@click.argument("source", type=options.PATH, required=False)
@options.match
@options.turn("Stop after this turn. Turn 0 is the start.")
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
    else:
        lines = transcript(match, turn, seat, is_whole=fault is None)
        while block := list(islice(lines, 1000)):
            print("\n".join(block))
    if fault:
        raise fault
