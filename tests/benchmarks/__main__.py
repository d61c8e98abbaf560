"""`uv run python -m tests.benchmarks [ROW or SECTION]...` prints Markdown tables. It needs Linux, uv and gcc."""

import compileall
import contextlib
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

import simulator
from tests.benchmarks import features, inputs, own_code, targets

ROWS = [str(number) for number in range(1, 23)]


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(*cells):
    print_row(*cells)
    print_row(*["---"] * len(cells))


def print_target(row):
    for line in getattr(targets if int(row) <= 12 else own_code, f"row_{row}")():
        result, bound = f"{line.value:.3g} {line.unit}", f"{'≤' if line.is_ceiling else '≥'} {line.target}"
        print_row(row, line.work, line.measured, result, bound, "yes" if line.holds else "**no**")


def print_section(name):
    section = features.SECTIONS[name]
    print()
    print_head(section.__doc__, "Small", "Large")
    for cells in section():
        print_row(*cells)


def in_own_folder(work, *arguments):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["SIMULATOR_HOME"] = folder
        inputs.write_inputs()
        work(*arguments)


def apart(work, *arguments):
    """A command's peak memory reads no lower than that of the process that starts it, which some rows swell."""
    process = multiprocessing.get_context("fork").Process(target=in_own_folder, args=[work, *arguments])
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(process.exitcode)


def main(chosen):
    if unknown := set(chosen) - {*ROWS, *features.SECTIONS}:
        sys.exit(f"unknown: {', '.join(unknown)}; choose from 1 to 22, {', '.join(features.SECTIONS)}")
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
        os.environ.pop(name, None)
    compileall.compile_dir(Path(simulator.__file__).parent, quiet=1)
    apart(targets.warm_up)
    if rows := [each for each in chosen if each in ROWS]:
        print_head("#", "Work", "Measured", "Result", "Target", "Holds")
    for row in rows:
        apart(print_target, row)
    for name in (each for each in chosen if each not in ROWS):
        apart(print_section, name)


main(sys.argv[1:] or [*ROWS, *features.SECTIONS])
