"""JSON as replays spell it, and the versions of formats."""

from typing import Any

import msgspec.json

from simulator.core.errors import InputError, quoted
from simulator.core.game import Json

FORMAT = "simulator-replay"
VERSION = 1

_encode, _spaced = msgspec.json.Encoder().encode, msgspec.json.format
canonical = msgspec.json.Encoder(order="sorted").encode  # equal for equal JSON values, and only for those


def encode_line(entry: Json) -> bytes:
    return _spaced(_encode(entry), indent=0) + b"\n"


def check_version(kind: str, found: Any, known: int) -> None:
    if type(found) is int and found > known:
        raise InputError(f"this {kind} has format version {found}, and this simulator reads up to version {known}")
    if type(found) is not int or found < 1:
        raise InputError(f"there is no {kind} format version {quoted(found)}")
