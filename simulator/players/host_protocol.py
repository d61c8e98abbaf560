"""What `python.py` and its host process say to each other, a message a line.

The host starts often, so what it always imports is kept to a few small modules of the standard library.
"""

import binascii
import io
import os
import pickle
import sys
from pathlib import Path
from typing import Any, NamedTuple

# To the host. A line with no mark is GO, or a packed reply.
NEW_MATCH, EVENT, FOR_DEBUGGER = b"*", b"@", b"!"
# From the host. A line with no mark is a command. No mark can begin UTF-8 text.
FAULT, PROMPT, IMPORTING, IMPORTED = b"\xff", b"\xfe", b"\xfd", b"\xfc"
TEXT, TYPED = b"text", b"typed"
CACHED_REPLIES = 1 << 14


class Variable(NamedTuple):
    """A value that a module of the bot, or a class in it, has in the program that handed the bot over."""

    file: str
    module: str
    class_name: str
    name: str
    pickled: bytes
    digest: bytes


class ClassSource(NamedTuple):
    """Where a Python player's class comes from."""

    path: str
    source: str
    name: str
    parameters: str = ""
    pickled: bytes | None = None  # the class itself, if no file can be imported for it
    import_path: tuple[str, ...] = ()  # where the program that handed over the class finds its modules
    imports: tuple[tuple[str, bytes], ...] = ()  # as `imports.py` gives them
    variables: tuple[Variable, ...] = ()


def packed(value: object) -> bytes:
    return binascii.b2a_base64(pickle.dumps(value))


def unpacked(line: bytes) -> Any:
    return pickle.loads(binascii.a2b_base64(line))


def take_standard_pipes() -> tuple[io.BufferedReader, int]:
    """Input and output, for messages alone. A player's `print` goes to standard error, and `input` finds nothing."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which can write any text
    return requests, answers


def is_host_frame(line: str) -> bool:
    """Whether a line of a stack is ours, and not the player's."""
    return line.lstrip().startswith((f'File "{Path(__file__).parent}{os.sep}', 'File "<string>", line 1 in <mod'))
