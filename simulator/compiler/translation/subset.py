"""What does not compile, and what to write instead."""

import dis
import inspect
import linecache
import re
from pathlib import Path
from types import CodeType

from simulator.compiler.translation.emitting import refusal

_USE_A_FIELD = "declare a field such as `cells: list[int]`, and use .clear() and .append()"
_SLICE = "a slice does not compile; loop over range() and index"
_TEXT = "building text does not compile; keep numbers in fields, and build the text in note()"

_BY_INSTRUCTION = {
    "STORE_GLOBAL": "`global` does not compile; keep the value in a field",
    "STORE_DEREF": "a variable that an inner function or a generator uses does not compile; write a `for` loop",
    "IMPORT_NAME": "an import inside a function does not compile; move it to the top of the file",
    "PUSH_EXC_INFO": "`try` and `with` do not compile; test with `if` beforehand",
    "DELETE_": "`del` does not compile; for a list, use .pop()",
    "MATCH_": "this kind of pattern does not compile; match on numbers and IntEnums, or use `if`",
    "YIELD_VALUE": "`yield` does not compile; append to a `list[...]` field",
    "UNPACK_EX": "unpacking with * does not compile; name each item, or index",
    "BUILD_INTERPOLATION": _TEXT,
    "BUILD_SLICE": _SLICE,
    "BINARY_SLICE": _SLICE,
    "STORE_SLICE": _SLICE,
    "LIST_APPEND": "a list comprehension does not compile; write a `for` loop",
    "MAP_ADD": "a dict comprehension does not compile; write a `for` loop over a buffer",
    "SET_ADD": "a set comprehension does not compile; write a `for` loop over a buffer",
}
_BY_INNER_FUNCTION = {
    "<genexpr>": "a generator expression does not compile; write a `for` loop",
    "<lambda>": "a lambda does not compile; write a loop, or a function outside this one",
}
BY_EXPRESSION = {
    "build_list": f"a new list does not compile; use a tuple, or {_USE_A_FIELD}",
    "build_set": "a set does not compile; use a tuple, or a bytearray field with a flag for each member",
    "build_map": "a dict does not compile; use a tuple or a buffer, indexed by number",
}
_BY_NAME = {
    "print": "take it out, or give the class a note() method",
    "breakpoint": "take it out once you are done with it",
    "super": "call the method by its class, as in Base.act(self)",
    "sorted": "find the best item with a `for` loop",
    "reversed": "count down with range(len(items) - 1, -1, -1)",
    "replace": "use evolve, from attrs",
    "isinstance": "test a field, or `is None`",
    **dict.fromkeys(("list", "set", "dict", "tuple", "deque", "bytearray", "ints", "longs", "floats"), _USE_A_FIELD),
}


def place_of(file: str, line: int) -> str:
    return f"{Path(file).name}, line {line}"


def check_instructions(code: CodeType) -> None:
    """What Numba would stumble over, or would give another meaning to."""
    if code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
        raise refusal("* and ** parameters do not compile; name each", place_of(code.co_filename, code.co_firstlineno))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            cause = _BY_INNER_FUNCTION.get(inner.co_name, "an inner function does not compile; move it outside")
            raise refusal(cause, place_of(code.co_filename, inner.co_firstlineno))
    instructions = list(dis.get_instructions(code))
    for index, instruction in enumerate(instructions):
        for start, cause in _BY_INSTRUCTION.items():
            if instruction.opname.startswith(start):
                lines = (each.positions.lineno for each in instructions[index:] if each.positions)
                raise refusal(cause, place_of(code.co_filename, next(filter(None, lines), code.co_firstlineno)))


def refuse_call(function: object) -> Exception:
    name = getattr(function, "__name__", type(function).__name__)
    module = getattr(function, "__module__", None) or type(getattr(function, "__self__", None)).__module__
    if name in ("str", "repr", "format"):
        return refusal(_TEXT)
    if function is slice:  # how Numba reads a constant slice
        return refusal(_SLICE)
    if "random" in module:
        return refusal(f"random.{name}() does not compile; use draw(seed, index, count)")
    prefix = "" if module == "builtins" or module.startswith("simulator.") else f"{module.lstrip('_')}."
    return refusal(f"{prefix}{name}() does not compile; {_BY_NAME.get(name, 'write it out with numbers and loops')}")


def refuse_text() -> Exception:
    return refusal(_TEXT)


def explain(error: Exception, file: str, line: int) -> str:
    """An error of Numba's own, in the words of somebody who has never heard of it."""
    message = re.sub(r"\x1b\[\d*m", "", str(error))
    if found := re.search(r"Unknown attribute '(\w+)' of type (\S+)", message):
        name, owner = found[1], found[2]
        if name in ("value", "name") and "[" not in owner.removeprefix("Literal["):
            return f".{name} does not compile; use the member itself, or int() of it"
        if "Opaque" in owner:
            kinds = "a dict, a set, text, a field without a type or a class without @define"
            return f".{name} does not compile on {kinds}; use a buffer, a list or an attrs class"
        if name == "sort":
            return ".sort() does not compile; find the best item with a `for` loop, or .insert() each in its place"
        if "int" in owner and "[" not in owner.removeprefix("Literal["):
            return f".{name} does not compile on a number or an enum; write a function that takes it"
        return f".{name} does not compile here; use a declared field, or a plain method or property"
    if found := re.search(r"Cannot unify .* for '(\w+)", message):
        return f"{found[1]} holds values of different types; use a variable for each"
    if "unify return type" in message:
        return "this function returns values of different types; return one type, or None"
    source = " ".join(linecache.getline(file, line).split())[:60]
    construct = f"`{source}`" if source else "this line"
    if source.startswith(("def ", "@")):  # Numba named no line
        construct = "something in this function"
    return f"{construct} does not compile; write it with numbers, tuples and attrs classes"
