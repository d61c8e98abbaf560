"""`verify` for a saved run: every checksum, then every match through the reducer."""

from pathlib import Path

import numpy as np

from simulator.batch.saved.reading import open_run
from simulator.batch.saved.replaying import first_difference
from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.chunk_jobs import contradicted
from simulator.batch.work.engines import is_worth_compiling
from simulator.batch.work.kernels import can_compile, load_kernel
from simulator.batch.work.runner import ChunkRunner
from simulator.batch.work.unpacking import standing
from simulator.core.errors import InputError, Note, blaming, raised
from simulator.core.text import counted
from simulator.storage.chunk import Chunk

INTERPRETED_BYTES_A_SECOND = 200_000


def verify_run(path: Path, players: bool, note: Note) -> str:
    """Raise an `InputError` for the first thing that does not hold. Else say what was checked."""
    with open_run(path) as run, blaming(path):
        run.file.check_structure()
        seconds = path.stat().st_size / INTERPRETED_BYTES_A_SECOND * (10 if players else 1)
        games = {pairing.game_name for pairing in run.pairings if pairing.game.compiled}
        compiled = {
            game for game in sorted(games) if is_worth_compiling(game, seconds) and load_kernel(game, note, note)
        }
        runner, matches, turns = ChunkRunner(), 0, 0
        for pairing, chunk in run.chunks():
            is_compiled = pairing.game_name in compiled
            _check_rules(pairing, chunk, runner, is_compiled)
            if players and all(spec.is_repeatable for spec in pairing.players):
                again = runner.play(
                    ChunkRequest(pairing, chunk.first, len(chunk), True), is_compiled and can_compile(pairing)
                )
                _check_players(pairing, chunk, again)
            matches, turns = matches + len(chunk), turns + len(chunk.events or b"")
        rest = "" if matches == run.planned else f"; the run was interrupted, and {run.planned:,} were planned"
    return f"{counted(matches, 'match', 'matches')}, {counted(turns, 'turn')}{rest}"


def _check_rules(pairing: Pairing, chunk: Chunk, runner: ChunkRunner, compiled: bool) -> None:
    try:
        now = runner.refold(pairing, chunk, compiled)
    except (IndexError, ValueError) as error:
        cause = f"a set-up from match {pairing.match_number(chunk.first)} on does not fit its map, or a rule is broken"
        raise InputError(f"{cause}: {pairing.game_name} {raised(error)}") from None
    differs = contradicted(chunk, now)
    if differs.any():
        offset = int(np.argmax(differs))
        was, has_become = _ending(pairing, chunk, offset), _ending(pairing, now, offset)
        raise InputError(
            f"match {pairing.match_number(chunk.first + offset)} differs\n  recorded: {was}\n  now:      {has_become}"
        )


def _check_players(pairing: Pairing, chunk: Chunk, again: Chunk) -> None:
    if (offset := first_difference(chunk, again)) is None:
        return
    pairs = list(zip(chunk.events_of(offset), again.events_of(offset), strict=False))
    turn = next((turn for turn, (was, now) in enumerate(pairs, 1) if was != now), len(pairs) + 1)
    raise InputError(
        f"match {pairing.match_number(chunk.first + offset)} differs: its players part from it at turn {turn}"
    )


def _ending(pairing: Pairing, chunk: Chunk, offset: int) -> str:
    ending = pairing.game.outcomes.get(int(chunk.outcomes[offset]))
    name = ending.name if ending else "not over"
    return standing(pairing.game, name, int(chunk.lengths[offset]), chunk.columns[offset].tolist())
