"""The one error that users are meant to see, and hints for misspelt names."""

import copy
import errno
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
lazy import difflib
lazy import traceback
lazy from pathlib import Path

from simulator.core.controls import CONTROL

QUOTE_LENGTH = 60
STANDARD_OUTPUT = "standard output"  # as the file of an `OSError`

Note = Callable[[str], None]  # tells the user something that is no error


class InputError(ValueError):
    """Something that the user supplied is wrong. The message says where and why."""

    def __init__(self, cause: str, line: int | None = None, column: int | None = None, source: str | None = None):
        super().__init__(cause, line, column, source)
        self.cause, self.line, self.column, self.source = cause, line, column, source

    def __str__(self) -> str:
        places = (self.source, self.line and f"line {self.line}", self.column and f"column {self.column}")
        where = ", ".join(place for place in places if place)
        return f"{where}: {self.cause}" if where else self.cause


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Name `source`, a file or a key, in any `InputError` or `OSError` that the block raises."""
    try:
        yield
    except InputError as error:
        if error.source == str(source):
            raise
        blamed = copy.copy(error)  # it keeps its class, and what it carries
        if error.source is not None:
            blamed.cause, blamed.line, blamed.column = str(error), None, None
        blamed.source = str(source)
        blamed.args = (blamed.cause, blamed.line, blamed.column, blamed.source)
        raise blamed from None
    except OSError as error:
        if is_broken_pipe(error) or error.filename == STANDARD_OUTPUT:
            raise
        raise InputError((error.strerror or str(error)).lower(), source=str(source)) from None
    except ValueError as error:
        if "embedded null" in str(error) or isinstance(error, UnicodeEncodeError):
            raise InputError("no file can have such a name", source=str(source)) from None
        raise


def is_broken_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    return error.errno == errno.EPIPE or (
        sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    )


def quoted(value: object) -> str:
    """A user's value, safe to print and short enough for a message."""
    try:
        text = repr(value)[: 10 * QUOTE_LENGTH + 1]  # an escape is at most 10 characters long
    except ValueError:
        return "a number of thousands of digits"  # Python refuses to write one out
    text = re.sub(r"\s*\n\s*", " ", as_typed(text))  # an array has several lines
    return text if len(text) <= QUOTE_LENGTH else text[:QUOTE_LENGTH] + "..."


def raised(error: Exception) -> str:
    """What somebody's rules or player raised, and where."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"raised {quoted(error)} in {Path(place.filename).name}, line {place.lineno}"


def as_typed(literals: str) -> str:
    """`repr` also escapes joiners, and whatever is newer than its Python."""
    return re.sub(r"\\(?:\\|x([0-9a-f]{2})|u([0-9a-f]{4})|U(00(?:0[0-9a-f]|10)[0-9a-f]{4}))", _unescaped, literals)


def _unescaped(escape: re.Match[str]) -> str:
    character = chr(int(escape[escape.lastindex], 16)) if escape.lastindex else None
    return character if character and not CONTROL.match(character) else escape[0]


def nearest(name: str, valid: Iterable[str]) -> str | None:
    by_lower_case = {option.lower(): option for option in valid}
    matches = difflib.get_close_matches(name[:QUOTE_LENGTH].lower(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None


def unknown(kind: str, name: str, valid: Iterable[str]) -> InputError:
    options = list(valid)
    guess = nearest(name, options)
    hint = f"did you mean {quoted(guess)}?" if guess else f"choose from {', '.join(options)}"
    return InputError(f"unknown {kind} {quoted(name)}; {hint}")


def choose(kind: str, name: str, valid: Iterable[str]) -> str:
    """The valid name that `name` stands for, in whatever letter case it came."""
    options = list(valid)
    if name in options:
        return name
    for option in options:
        if option.casefold() == name.strip().casefold():
            return option
    raise unknown(kind, name, options)
