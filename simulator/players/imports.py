"""The modules of a bot's own that its file imports, read once, so that an edit during a run mixes no two versions."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from simulator.players.python_class import package_of

Sources = tuple[tuple[str, bytes], ...]  # each with the real path of its file

MOST_FILES = 100  # any more are a library's, and are left to the usual import


def own_imports(file: Path, source: str | bytes) -> Sources:
    """Those beside the file or in its package, with those that these import in turn."""
    root, packages = package_of(file)
    folders = () if root.name.endswith("-packages") else (root, file.parent if packages else root.parent)
    found: dict[str, bytes] = {}
    waiting = list(_candidates(file, source, folders))
    for candidate in waiting:
        with suppress(OSError):
            if (
                len(found) < MOST_FILES
                and candidate.is_file()
                and (path := candidate.resolve()) != file
                and str(path) not in found
            ):
                found[str(path)] = path.read_bytes()
                waiting += _candidates(candidate, found[str(path)], folders)
    return tuple(sorted(found.items()))


def _candidates(file: Path, source: str | bytes, folders: tuple[Path, ...]) -> Iterator[Path]:
    for level, name in _imported_names(source):
        parts = name.strip(".").split(".")
        absolute = () if parts[0] == "simulator" else folders
        for folder in file.parents[level - 1 : level] if level else absolute:
            for depth in range(1, len(parts) + 1):
                yield folder.joinpath(*parts[: depth - 1], f"{parts[depth - 1]}.py")
                yield folder.joinpath(*parts[:depth], "__init__.py")


def _imported_names(source: str | bytes) -> Iterator[tuple[int, str]]:
    """Each with its count of leading dots. What `from` takes out of a package may be a module too."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except SyntaxError, ValueError, RecursionError, MemoryError:  # the bot's own process will report it
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{each.name}") for each in node.names)
