"""Fuzz one reader: `uv run --with atheris python -m tests.storage.fuzz replay -max_total_time=180`."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import atheris

if __name__ == "__main__":
    with atheris.instrument_imports(include=["simulator"]):
        from tests.storage.readers import READERS, read

    _, name, *options = sys.argv
    findings = f"-artifact_prefix={Path.cwd()}/"
    os.chdir(tempfile.mkdtemp())
    Path("corpus").mkdir()
    for number, sample in enumerate(READERS[name][1]):
        Path("corpus", str(number)).write_bytes(sample)
    atheris.Setup([name, "corpus", findings, "-timeout=10", *options], partial(read, name))
    atheris.Fuzz()
