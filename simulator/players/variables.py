"""What a program has set in a bot's class and modules, which a process that imports them afresh would not see."""

import hashlib
import io
import os
import pickle
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from enum import EnumType
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType

from simulator.players.host_protocol import Variable

_NOT_OWN = tuple(f"{folder}{os.sep}" for folder in (Path(pickle.__file__).parent, Path(__file__).parents[1]))


def variables_of(cls: type, imported_files: Collection[str]) -> tuple[Variable, ...]:
    """Those that can be pickled, in the user's own modules that the class reaches, and in their classes."""
    found = []
    for module in _reached_modules(cls, imported_files):
        classes = {name: each for name, each in vars(module).items() if _is_defined_in(each, module)}
        for class_name, owner in {"": module, **classes}.items():
            for name, value in vars(owner).items():
                if not (name.startswith("__") or hasattr(value, "__get__") or isinstance(value, type)):
                    with suppress(Exception):  # such as an open file, which the import will make anew
                        place = _own_file(module), module.__name__, class_name, name
                        found.append(Variable(*place, pickle.dumps(value), _digest(value)))
    return tuple(found)


def set_variables(variables: Collection[Variable], imported_files: Collection[str]) -> None:
    """One that the import has made alike stays as it is, with whatever else refers to it."""
    modules = _loaded_modules()
    for variable in variables:
        with suppress(Exception):
            is_due = variable.file not in modules and variable.file in imported_files  # its import is a lazy one
            module = import_module(variable.module) if is_due else modules[variable.file]
            owner = getattr(module, variable.class_name) if variable.class_name else module
            if variable.name not in vars(owner) or _digest(vars(owner)[variable.name]) != variable.digest:
                setattr(owner, variable.name, pickle.loads(variable.pickled))


class _AlikeInAnyProcess(pickle.Pickler):
    def persistent_id(self, value: object) -> object:
        return sorted(map(_digest, value)) if isinstance(value, set | frozenset) else None


def _digest(value: object) -> bytes:
    pickler = _AlikeInAnyProcess(written := io.BytesIO())
    pickler.fast = True  # or the bytes would tell which equal strings are one object
    pickler.dump(value)
    return hashlib.sha256(written.getvalue()).digest()


def _reached_modules(cls: type, imported_files: Collection[str]) -> Iterator[ModuleType]:
    names = [each.__module__ for each in cls.__mro__]
    names += [module.__name__ for file, module in _loaded_modules().items() if file in imported_files]
    names = list(dict.fromkeys(names))
    for name in names:
        if name != "__main__" and _own_file(sys.modules.get(name)):
            yield sys.modules[name]
            for value in vars(sys.modules[name]).values():
                if isinstance(value, ModuleType | type | FunctionType):
                    other = value.__name__ if isinstance(value, ModuleType) else value.__module__
                    names += [] if other in names else [other]


def _loaded_modules() -> dict[str, ModuleType]:
    return {file: each for each in list(sys.modules.values()) if (file := _own_file(each))}


def _own_file(module: object) -> str:
    """Its real path, or nothing if the module is not the user's own."""
    file = str(getattr(module, "__dict__", {}).get("__file__"))
    is_own = file.endswith(".py") and not file.startswith(_NOT_OWN) and "-packages" not in file
    return os.path.realpath(file) if is_own else ""


def _is_defined_in(value: object, module: ModuleType) -> bool:
    return isinstance(value, type) and not isinstance(value, EnumType) and value.__module__ == module.__name__
