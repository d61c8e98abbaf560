"""Finds a Python player's class in the source of its file."""

import importlib
import linecache
import pickle
import sys
import types
from pathlib import Path
from typing import Any

from simulator.core.errors import unknown
from simulator.players.host_protocol import ClassSource


class MissingClassError(Exception):
    """The argument completes "the bot ..."."""


def find_class(source: ClassSource) -> Any:
    sys.path += [folder for folder in source.import_path if folder not in sys.path]
    if source.pickled is not None:
        remember_source(source.path, source.source)
        return pickle.loads(source.pickled)
    found = vars(load_module(source.path, source.source))
    if source.name not in found:
        classes = [key for key, value in found.items() if isinstance(value, type)]
        raise MissingClassError(f"names an {unknown('class', source.name, classes)}" if classes else "defines no class")
    return found[source.name]


def load_module(path: str, source: str) -> types.ModuleType:
    """From the source that came along, since a cluster's worker may have no such file."""
    file = Path(path)
    root, packages = file.parent, list[str]()
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root, packages = root.parent, [root.name, *packages]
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
