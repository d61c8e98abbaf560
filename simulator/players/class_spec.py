"""Describes a class that was handed to the API, so that a process of its own can make it again."""

import linecache
import sys
from pathlib import Path

from simulator.core.errors import InputError
from simulator.core.text import tidy_label
from simulator.players.specs import PythonSpec
from simulator.storage.files import real_path


def class_spec(cls: type) -> PythonSpec:
    """A class from a module is loaded from its file. One from a notebook, a script or a function travels whole."""
    module, import_path = sys.modules.get(cls.__module__), tuple(str(real_path(Path(each))) for each in sys.path)
    file = Path(getattr(module, "__file__", None) or "")
    is_importable = cls.__module__ != "__main__" and getattr(module, cls.__name__, None) is cls
    if is_importable and file.suffix == ".py" and (source := _source(str(file))):
        label = tidy_label(f"python:{file.name}:{cls.__name__}")
        return PythonSpec(label, str(real_path(file)), source, cls.__name__, import_path=import_path)
    import cloudpickle

    label = tidy_label(f"python:{cls.__name__}")
    try:
        pickled = cloudpickle.dumps(cls)
    except Exception as error:
        raise InputError(f"cannot be sent to a process of its own: {error}", source=label) from None
    code = getattr(getattr(cls, "act", None), "__code__", None)
    path = code.co_filename if code else ""
    return PythonSpec(label, path, _source(path), cls.__name__, pickled=pickled, import_path=import_path)


def _source(path: str) -> str:
    """A notebook keeps its cells in `linecache` too."""
    linecache.checkcache(path)
    return "".join(linecache.getlines(path))
