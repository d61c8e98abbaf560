"""What a program has set in a bot's class and modules, which a process that imports them afresh would not see."""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import EnumType
from pathlib import Path
from types import FunctionType, ModuleType

Variables = tuple[
    tuple[str, str, str, bytes], ...
]  # the module's file, the class in it if any, the name, and the pickle

_NOT_OWN = tuple(f"{folder}{os.sep}" for folder in (Path(pickle.__file__).parent, Path(__file__).parents[1]))


def variables_of(cls: type) -> Variables:
    """Those that can be pickled, in the user's own modules that the class reaches, and in their classes."""
    found = []
    for module in _own_modules(cls):
        classes = {name: each for name, each in vars(module).items() if _is_defined_in(each, module)}
        for owner_name, owner in {"": module, **classes}.items():
            for name, value in vars(owner).items():
                if not (name.startswith("__") or hasattr(value, "__get__") or isinstance(value, type)):
                    with suppress(Exception):  # such as an open file, which the import will make anew
                        found.append((str(Path(str(module.__file__)).resolve()), owner_name, name, pickle.dumps(value)))
    return tuple(found)


def set_variables(variables: Variables) -> None:
    """One that the import has made alike stays as it is, with whatever else refers to it."""
    modules = {str(Path(each.__file__ or "").resolve()): each for each in list(sys.modules.values()) if _is_own(each)}
    for file, class_name, name, pickled in variables:
        with suppress(Exception):
            owner = getattr(modules[file], class_name) if class_name else modules[file]
            if name not in vars(owner) or pickle.dumps(vars(owner)[name]) != pickled:
                setattr(owner, name, pickle.loads(pickled))


def _own_modules(cls: type) -> Iterator[ModuleType]:
    names = list(dict.fromkeys(each.__module__ for each in cls.__mro__))
    for name in names:
        if name != "__main__" and _is_own(sys.modules.get(name)):
            yield sys.modules[name]
            for value in vars(sys.modules[name]).values():
                if isinstance(value, ModuleType | type | FunctionType):
                    other = value.__name__ if isinstance(value, ModuleType) else value.__module__
                    names += [] if other in names else [other]


def _is_own(module: object) -> bool:
    file = str(getattr(module, "__dict__", {}).get("__file__"))
    return file.endswith(".py") and not file.startswith(_NOT_OWN) and "-packages" not in file


def _is_defined_in(value: object, module: ModuleType) -> bool:
    return isinstance(value, type) and not isinstance(value, EnumType) and value.__module__ == module.__name__
