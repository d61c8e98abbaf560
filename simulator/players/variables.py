"""What a program has set in a bot's class and modules, which a process that imports them afresh would not see."""

import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import EnumType
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType

Variables = tuple[tuple[str, str, str, bytes], ...]  # the module, the class in it if any, the name, and the pickle

_NOT_OWN = (sys.prefix, sys.base_prefix, str(Path(__file__).parents[1]))


def variables_of(cls: type) -> Variables:
    """Those that can be pickled, in the user's own modules that the class reaches, and in their classes."""
    found = []
    for module in _own_modules(cls):
        classes = {name: each for name, each in vars(module).items() if _is_defined_in(each, module)}
        for owner_name, owner in {"": module, **classes}.items():
            for name, value in vars(owner).items():
                if not (name.startswith("__") or hasattr(value, "__get__") or isinstance(value, type)):
                    with suppress(Exception):  # such as an open file, which the import will make anew
                        found.append((module.__name__, owner_name, name, pickle.dumps(value)))
    return tuple(found)


def set_variables(variables: Variables) -> None:
    """One that the import has made alike stays as it is, with whatever else refers to it."""
    for module, class_name, name, pickled in variables:
        with suppress(Exception):
            owner = getattr(import_module(module), class_name) if class_name else import_module(module)
            if name not in vars(owner) or pickle.dumps(vars(owner)[name]) != pickled:
                setattr(owner, name, pickle.loads(pickled))


def _own_modules(cls: type) -> Iterator[ModuleType]:
    names = list(dict.fromkeys(each.__module__ for each in cls.__mro__))
    for name in names:
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        if name != "__main__" and file.endswith(".py") and not file.startswith(_NOT_OWN) and "-packages" not in file:
            yield sys.modules[name]
            for value in vars(sys.modules[name]).values():
                if isinstance(value, ModuleType | type | FunctionType):
                    other = value.__name__ if isinstance(value, ModuleType) else value.__module__
                    names += [] if other in names else [other]


def _is_defined_in(value: object, module: ModuleType) -> bool:
    return isinstance(value, type) and not isinstance(value, EnumType) and value.__module__ == module.__name__
