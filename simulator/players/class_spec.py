"""Describes a class that was handed to the API, so that a process of its own can make it again."""

import dis
import linecache
import sys
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType

from attrs import evolve
lazy import cloudpickle

from simulator.core.bytecode import codes_of_source
from simulator.core.errors import InputError
from simulator.core.text import tidy_label
from simulator.players.imports import own_imports
from simulator.players.specs import PythonSpec
from simulator.players.variables import variables_of


def class_spec(cls: type) -> PythonSpec:
    """A class from a module is loaded from its file. One from a notebook, a script or a function travels whole."""
    import_path = tuple(str(Path(each).resolve()) for each in sys.path)
    spec = _from_its_file(cls) or _whole(cls)
    return evolve(spec, import_path=import_path, variables=variables_of(cls, dict(spec.imports)))


def _from_its_file(cls: type) -> PythonSpec | None:
    module = sys.modules.get(cls.__module__)
    file = Path(getattr(module, "__file__", None) or "")
    is_importable = cls.__module__ != "__main__" and getattr(module, cls.__name__, None) is cls
    if not (module and is_importable and file.suffix == ".py" and (source := _source(str(file)))):
        return None
    label, path = tidy_label(f"python:{file.name}:{cls.__name__}"), file.resolve()
    is_as_written = isinstance(module.__spec__ and module.__spec__.loader, SourceFileLoader)  # pytest rewrites its own
    if is_as_written and not _gives_its_methods(source, cls, str(file)):
        raise InputError("its file has been edited since it was imported; use importlib.reload", source=label)
    return PythonSpec(label, str(path), source, cls.__name__, imports=own_imports(path, source))


def _gives_its_methods(source: str, cls: type, file: str) -> bool:
    methods = [each.__code__ for each in vars(cls).values() if isinstance(each, FunctionType)]
    missing = {_words_of(code) for code in methods if code.co_filename == file}
    with suppress(SyntaxError, ValueError):
        missing -= set(map(_words_of, codes_of_source(source)))
    return not missing


def _words_of(code: CodeType) -> tuple[str, ...]:
    """Its names and constants. IPython's autoreload compiles a method apart from its file, into other bytecode."""
    constants = (repr(each) for each in code.co_consts if not isinstance(each, CodeType | frozenset))
    small_ints = (each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_SMALL_INT")
    return code.co_name, *code.co_names, *code.co_varnames, *constants, *map(str, small_ints)


def _whole(cls: type) -> PythonSpec:
    label = tidy_label(f"python:{cls.__name__}")
    try:
        pickled = cloudpickle.dumps(cls)
    except Exception as error:
        raise InputError(f"cannot be sent to a process of its own: {error}", source=label) from None
    code = getattr(getattr(cls, "act", None), "__code__", None)
    path = code.co_filename if code else ""
    return PythonSpec(label, path, _source(path), cls.__name__, pickled=pickled)


def _source(path: str) -> str:
    """A notebook keeps its cells in `linecache` too."""
    linecache.checkcache(path)
    return "".join(linecache.getlines(path))
