"""What `python.py` and its host process say to each other, a message a line.

The host starts often, so what it always imports is kept to a few small modules of the standard library.
"""

import binascii
import os
import pickle
from pathlib import Path
from typing import Any, NamedTuple

# To the host. A line with no mark is GO, or a packed reply.
NEW_MATCH, EVENT = b"*", b"@"
# From the host. A line with no mark is a command. No mark can begin UTF-8 text.
FAULT, PROMPT, IMPORTING, IMPORTED = b"\xff", b"\xfe", b"\xfd", b"\xfc"
TEXT, TYPED = b"text", b"typed"
CACHED_REPLIES = 1 << 14


class ClassSource(NamedTuple):
    """Where a Python player's class comes from."""

    path: str
    source: str
    name: str
    parameters: str = ""
    pickled: bytes | None = None  # the class itself, if no file can be imported for it
    import_path: tuple[str, ...] = ()  # where the program that handed over the class finds its modules


def packed(value: object) -> bytes:
    return binascii.b2a_base64(pickle.dumps(value))


def unpacked(line: bytes) -> Any:
    return pickle.loads(binascii.a2b_base64(line))


def is_host_frame(line: str) -> bool:
    """Whether a line of a stack is ours, and not the player's."""
    return line.lstrip().startswith((f'File "{Path(__file__).parent}{os.sep}', 'File "<string>", line 1 in <mod'))
