"""Users' text, taken apart into lines and made safe to show."""

import re
import unicodedata

from simulator.core import limits
from simulator.core.controls import CONTROL
from simulator.core.errors import InputError, quoted


def split_lines(text: str) -> list[str]:
    """Split where an editor does. `str.splitlines` also splits at form feeds and other characters."""
    return re.split(r"\r\r?\n|\n|\r", text)


def printable(text: str) -> str:
    """Spell out control characters, so that no text can steer a terminal or reorder a line. All else stays."""
    return CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def tidy_label(text: str) -> str:
    """A label goes into tables and files, so it is one printable line."""
    label = printable(unicodedata.normalize("NFC", " ".join(text.split())))
    if not 0 < len(label) <= limits.NAME_LENGTH:
        raise InputError(f"a name has 1 to {limits.NAME_LENGTH} characters, which {quoted(label)} has not")
    return label
