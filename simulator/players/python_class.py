"""Finds a Python player's class in the source of its file."""

import importlib
import linecache
import os
import pickle
import sys
import types
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from typing import Any, ClassVar

from simulator.core.errors import unknown
from simulator.players.host_protocol import ClassSource
lazy from simulator.players.variables import set_variables


class MissingClassError(Exception):
    """The argument completes "the bot ..."."""


class _ImportsAsRead(SourceFileLoader):
    """Finds and loads a bot's own modules as they were when the command began."""

    sources: ClassVar[dict[str, bytes]] = {}  # by real path

    @classmethod
    def install(cls, sources: dict[str, bytes]) -> None:
        cls.sources = sources
        if sources and cls not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), cls)

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and os.path.realpath(spec.origin) in cls.sources:
            spec.loader = cls(name, spec.origin)
        return spec

    def get_code(self, fullname: str | None) -> types.CodeType:
        return self.source_to_code(self.sources[os.path.realpath(self.path)], self.path)


def find_class(source: ClassSource) -> Any:
    sys.path += [folder for folder in source.import_path if folder not in sys.path]
    _ImportsAsRead.install(dict(source.imports))
    if source.pickled is not None:
        remember_source(source.path, source.source)
        found = {source.name: pickle.loads(source.pickled)}
    else:
        found = vars(load_module(source.path, source.source))
    if source.variables:
        set_variables(source.variables, dict(source.imports))
    if source.name not in found:
        classes = [key for key, value in found.items() if isinstance(value, type)]
        raise MissingClassError(f"names an {unknown('class', source.name, classes)}" if classes else "defines no class")
    return found[source.name]


def load_module(path: str, source: str) -> types.ModuleType:
    """From the source that came along, since a cluster's worker may have no such file."""
    file = Path(path)
    root, packages = package_of(file)
    name = ".".join([*packages, file.stem]).removesuffix(".__init__")
    module = types.ModuleType(f"{name}_player" if name in sys.modules else name)
    module.__file__ = path
    module.__package__ = ".".join(packages) or root.name  # a folder without `__init__.py` may be meant as one too
    sys.path.insert(0, str(root))
    sys.path.append(str(file.parent if packages else root.parent))
    if file.stem == "__init__":
        module.__path__ = [str(file.parent)]
    elif packages:
        importlib.import_module(module.__package__)
    sys.modules[module.__name__] = module
    remember_source(path, source)
    exec(compile(source, path, "exec"), vars(module))
    return module


def package_of(file: Path) -> tuple[Path, list[str]]:
    """The folder from which the file is imported, and the packages between the two."""
    root, packages = file.parent, list[str]()
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root, packages = root.parent, [root.name, *packages]
    return root, packages


def remember_source(path: str, source: str) -> None:
    """For tracebacks and the debugger."""
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)


def is_typed(cls: Any) -> bool:
    """Whether it has the form of the built-in players. A text bot may have helpers of the same names."""
    if not (hasattr(cls, "begin") and hasattr(cls, "hear")):
        return False
    return not (_required_arguments(cls.__init__) > 1 and _required_arguments(getattr(cls, "act", None)) > 1)


def _required_arguments(method: object) -> int:
    """With `self`."""
    if not isinstance(method, types.FunctionType):
        return 0
    return method.__code__.co_argcount - len(method.__defaults__ or ())
