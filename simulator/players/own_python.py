"""Starts another Python on the very code that this one runs."""

import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from simulator.core import IMPORTED_AT


def python_command(module: str) -> list[str]:
    """Calls a module's `main`, from this copy of the package, and with the working folder off the import path."""
    root = str(Path(__file__).parents[2])
    this_copy = f"import sys; sys.path.insert(0, {root!a}); import simulator; del sys.path[0]"
    return [sys.executable, "-P", "-u", "-c", f"{this_copy}; from {module} import main; main()"]


def has_outlived_an_edit(modules: Iterable[str]) -> bool:
    """Whether a new process might load other code than this one has, of our package or of these modules' packages."""
    packages = {"simulator", *(name.partition(".")[0] for name in modules)}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in packages and (file := getattr(module, "__file__", None)):
            with suppress(OSError):
                if IMPORTED_AT < Path(file).stat().st_mtime < time.time():
                    return True
    return False
