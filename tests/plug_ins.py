"""Installs a plug-in game, and runs pytest as its author does: outside this repository."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT, typed, write

NIM = (ROOT / "docs" / "examples" / "nim" / "nim.py").read_text()


def install(monkeypatch, name, source, entry_points):
    """What `pip install` leaves behind, without the build. Only new processes see it."""
    groups = entry_points.items()
    lines = [line for group, entries in groups for line in (f"[{group}]", *map(" = ".join, entries.items()))]
    write(f"site/simulator_{name}-1.0.dist-info/entry_points.txt", typed(*lines))
    write(f"site/simulator_{name}-1.0.dist-info/METADATA", f"Name: simulator-{name}\nVersion: 1.0\n")
    write(f"site/{name}.py", source)
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()), prepend=os.pathsep)


def edited(source, *replacements):
    for old, new in replacements:
        assert old in source
        source = source.replace(old, new)
    return source


def run_pytest(*arguments, status=0):
    command = [sys.executable, "-m", "pytest", "-p", "simulator.testing", "-p", "no:cacheprovider", *arguments]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}  # which is quicker
    result = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr
