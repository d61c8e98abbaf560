"""A digest of what decides a player's play, by which `--continue` knows that it is the same player."""

import hashlib
import modulefinder
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

from simulator.compiler.kernel import source_digest
from simulator.players.specs import PlayerSpec, ProgramSpec, PythonSpec

_CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path")
_source_digest = cache(source_digest)


def fingerprint(spec: PlayerSpec, modules: tuple[str, ...], turn_timeout: float) -> str:
    """Of the rules and the installed players, and of as much of an outside player as can be found."""
    digest, files = hashlib.sha256(_source_digest(modules).encode()), set()
    if isinstance(spec, PythonSpec):
        digest.update(repr((spec.source, spec.class_name, turn_timeout)).encode())
        files.update(_imported_by(Path(spec.path)))
    elif isinstance(spec, ProgramSpec):
        digest.update(repr((spec.command, turn_timeout)).encode())
        files.update(_files_of(*spec.command))
    for path in sorted(files):
        with suppress(OSError), path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _files_of(program: str, *arguments: str) -> Iterator[Path]:
    if Path(program).name != program:
        yield Path(shutil.which(program) or program)
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--") else [word])]
    for path in map(Path, filter(os.path.isfile, words)):
        yield path
        if path.suffix == ".py":
            yield from _imported_by(path)
        elif path.suffix == ".java":
            yield from path.parent.glob("*.java")
    if Path(program).stem == "java":
        yield from _classes(words)
    for option, module in pairwise(words):
        if option == "-m":
            top = module.partition(".")[0]
            for path in [Path(f"{top}.py"), *Path(top).rglob("*.py")] if top.isidentifier() else []:
                yield from _imported_by(path, Path())


def _classes(words: Sequence[str]) -> Iterator[Path]:
    """All that Java can load. Its class path is the working folder unless it is given, or the code is in one file."""
    given = [path for option, path in pairwise(words) if option in _CLASS_PATH_OPTIONS]
    if not given and any(word.endswith((".jar", ".java")) for word in words):
        return
    for entry in (given[-1] if given else os.environ.get("CLASSPATH", ".")).split(os.pathsep):
        path = Path(entry)
        yield from path.parent.glob("*.jar") if path.name == "*" else [path]
        for folder, packages, names in os.walk(path):
            packages[:] = filter(str.isidentifier, packages)
            yield from (Path(folder, name) for name in names if name.endswith(".class"))


def _imported_by(script: Path, folder: Path | None = None) -> list[Path]:
    """The script, and the modules that it imports from a folder, by default its own."""
    finder = modulefinder.ModuleFinder([str(folder or script.parent)])
    with suppress(SyntaxError, ImportError, OSError):
        finder.run_script(str(script))
    return [Path(file) for module in finder.modules.values() if (file := getattr(module, "__file__", None))]
