import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.output import note, say
from simulator.core.errors import InputError
from simulator.core.registry import find_game
from simulator.core.shell import join_command
from simulator.core.text import counted
from simulator.regression.cover.behaviours import ALWAYS, Behaviour
from simulator.regression.cover.folder import MOST_BYTES, MOST_REPLAYS, add_replay, find_gaps, read_goldens

SHOWN_CIRCUMSTANCES = 3  # of one action
SHOWN_ACTIONS = 60


@click.command("cover")
@click.argument("game_name", metavar="GAME")
@click.argument("folder", type=options.PATH)
@click.option("--check", is_flag=True, help="Write nothing. Name what is missing, and exit with 1 if anything is.")
@options.seed("Fixes the search. Default: 0.")
def command(game_name: str, folder: Path, check: bool, seed: int | None) -> None:
    """Add short replays to FOLDER until it shows every behaviour of GAME's rules that a search can find.

    No replay is ever rewritten or removed.
    """
    game = find_game(game_name)
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise InputError("this is no folder", source=str(folder))
    goldens = read_goldens(game, folder, note)
    for error in goldens.unreadable:
        note(f"Not counted: {error}")
    if goldens.contradicted:  # new replays would pin rules that may be broken
        failing = goldens.contradicted
        say(f"Today's rules contradict {counted(len(failing), 'replay')}, such as {failing[0]}.")
        say(f"Settle that first: {join_command(['simulator', 'verify', str(folder)])}")
        raise SystemExit(1)
    gaps = find_gaps(game, seed or 0, goldens.shown)
    if gaps.unreached_endings:
        note(f"The search never ended a game as {' or '.join(gaps.unreached_endings)}; record such a game yourself.")
    if gaps.is_cut_short:
        note(f"More was found than fits in {MOST_REPLAYS} replays and {MOST_BYTES // 1000} kB; some is left out.")
    found = f"{counted(gaps.found, 'behaviour')} of {game.name} that the search found"
    if check and gaps.missing:
        say("\n".join(_in_words(gaps.missing)))
        again = ["simulator", "cover", game.name, str(folder), *(["--seed", str(seed)] if seed else [])]
        say(f"{folder} lacks {len(gaps.missing):,} of the {found}.")
        say(f"To add {counted(len(gaps.remedy), 'replay')}: {join_command(again)}")
        raise SystemExit(1)
    if check and goldens.unreadable:
        say(f"{folder} shows all the {found}, but {counted(len(goldens.unreadable), 'file')} in it cannot be read.")
        raise SystemExit(1)
    for path in [add_replay(choice, folder) for choice in gaps.remedy]:
        say(f"added {path}")
    total = counted(goldens.count + len(gaps.remedy), "replay")
    say(f"{folder} shows all the {found}, in {total}; {len(gaps.remedy) or 'none'} added.")


def _in_words(missing: set[Behaviour]) -> Iterator[str]:
    """The actions that no replay shows at all come first."""
    groups = [(action, [each[1] for each in group]) for action, group in groupby(sorted(missing), lambda each: each[0])]
    groups.sort(key=lambda group: (ALWAYS not in group[1], not group[0].answer))
    for action, circumstances in groups[:SHOWN_ACTIONS]:
        yield f"In no replay {action}{'.' if ALWAYS in circumstances else ':'}"
        if ALWAYS not in circumstances:
            yield from (f"  {circumstance}" for circumstance in sorted(circumstances, key=len)[:SHOWN_CIRCUMSTANCES])
            if rest := circumstances[SHOWN_CIRCUMSTANCES:]:
                yield f"  or in {counted(len(rest), 'other circumstance')}"
    if others := groups[SHOWN_ACTIONS:]:
        yield f"Likewise for {counted(len(others), 'other action')}."
