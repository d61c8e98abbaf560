"""Command lines, as the shell of this system writes them."""

import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from unicodedata import east_asian_width

from simulator.core.errors import InputError, quoted
from simulator.core.text import printable

LINE_BREAK = None if sys.platform == "win32" else " \\\n"  # cmd and PowerShell have none in common
LEAST_WIDTH = 30


def split_command(text: str) -> list[str]:
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # a backslash is part of a path there
    try:
        return list(words)
    except ValueError as error:
        raise InputError(f"cannot split the command {quoted(text)}: {str(error).lower()}") from None


def join_command(words: Iterable[str]) -> str:
    if sys.platform == "win32":
        return " ".join(word if shlex.quote(word.replace("\\", "/"))[0] != "'" else f'"{word}"' for word in words)
    return shlex.join(words)


def as_argument(path: Path) -> str:
    """So that no command takes it for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def wrapped_command(words: Iterable[str], width: int, indent: int, breaks_words: bool = True) -> str:
    """Broken as a shell allows, so that it fits and can still be pasted: between options, or else inside a word."""
    parts: list[list[str]] = []
    for word in map(printable, words):
        if word.startswith("--") or not parts:
            parts.append([])
        parts[-1].append(word)
    whole = " " * indent + " ".join(map(join_command, parts))
    if not LINE_BREAK or _width(whole) <= width:
        return whole
    room, lines = max(width, LEAST_WIDTH) - len(" \\"), [" " * (indent - 1)]
    for part in parts:
        is_short = not breaks_words or _width(join_command(part)) <= room - indent - 2
        for piece in [part] if is_short else [[word] for word in part]:
            if lines[-1].strip() and _width(f"{lines[-1]} {join_command(piece)}") > room:
                lines[-1:] = [f"{lines[-1]} \\", " " * (indent + 1)]
            lines[-1] += " "
            while breaks_words and _width(lines[-1] + join_command(piece)) > room:  # only ever a single word
                word = piece[0]
                cut = max(n for n in range(1, room) if n == 1 or _width(lines[-1] + join_command([word[:n]])) <= room)
                lines[-1:], piece = [f"{lines[-1]}{join_command([word[:cut]])}\\", ""], [word[cut:]]
            lines[-1] += join_command(piece)
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
