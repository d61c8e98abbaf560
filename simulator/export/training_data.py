"""A saved run as NumPy arrays with a row for each turn of one seat. `docs/learning.md` describes them."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from simulator.batch.saved.reading import SavedRun, open_run
from simulator.batch.work.kernels import load_or_compile
from simulator.compiler.errors import CompileError
from simulator.core.errors import InputError, Note, blaming, choose
from simulator.core.game import HUMAN, SEATS
from simulator.export.transitions import Block, blocks_of, walk_kernel_of
from simulator.match.observing import KINDS, observations_of
from simulator.storage.files import replacing

LARGEST = "observations"  # it goes straight into the file, in a second pass, once the first has counted the rows
WORTH_LOADING, WORTH_COMPILING = 20_000, 400_000  # bytes of a saved run


def export_training_data(source: Path, output: Path, seat_name: str, kind: str, force: bool, note: Note) -> bool:
    """False if the run was interrupted, so that matches are missing."""
    choose("observation", kind, KINDS)
    with open_run(source) as run, ExitStack() as stack:
        with blaming(source):
            seat = _seat_of(run, seat_name)
        compiled = _compile_if_it_pays(run, source.stat().st_size, note)
        draft = stack.enter_context(replacing(output, force))

        def blocks() -> Iterator[Block]:
            with blaming(source):
                for pairing, chunk in run.chunks_by_number():
                    if seat == HUMAN or pairing.has_bot:
                        yield from blocks_of(pairing, chunk, seat, kind, compiled)

        spools: dict[str, IO[bytes]] = {}
        samples, rows = Block(), 0
        for block in blocks():
            samples |= block
            rows += len(block.get(LARGEST, ()))
            for name in block.keys() - {LARGEST}:
                if name not in spools:
                    spools[name] = stack.enter_context(tempfile.TemporaryFile(dir=draft.parent))
                spools[name].write(block[name].tobytes())
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, sample in samples.items():
                with _new_array(archive, name, sample, rows) as member:
                    if name == LARGEST:
                        member.writelines(block[name].tobytes() for block in blocks() if name in block)
                    else:
                        spools[name].seek(0)
                        shutil.copyfileobj(spools[name], member)
        return bool(run.file.is_finished)


def _seat_of(run: SavedRun, name: str) -> int:
    game = run.pairings[0].game
    if any(pairing.game is not game for pairing in run.pairings):
        raise InputError("the run has matches of several games, whose observations differ")
    observations_of(game)
    seat = SEATS.index(choose("seat", name, game.seats))
    if not any(run.counts.get(each.number) and (seat == HUMAN or each.has_bot) for each in run.pairings):
        raise InputError(f"the run has no match with a {SEATS[seat]}")
    return seat


def _compile_if_it_pays(run: SavedRun, size: int, note: Note) -> bool:
    game = run.pairings[0].game
    if size < WORTH_LOADING or not game.compiled:
        return False
    try:
        kernel = walk_kernel_of(game)
        if size < WORTH_COMPILING and not kernel.is_ready:
            return False
        load_or_compile(kernel, "the export", note, note)
    except CompileError as error:
        note(f"The export is interpreted, and so is slow: {error}")
        return False
    return True


def _new_array(archive: zipfile.ZipFile, name: str, sample: NDArray[Any], rows: int) -> IO[bytes]:
    member = archive.open(f"{name}.npy", "w", force_zip64=True)
    header = {"descr": sample.dtype.str, "fortran_order": False, "shape": (rows, *sample.shape[1:])}
    np.lib.format.write_array_header_1_0(member, header)
    return member
