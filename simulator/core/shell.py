"""Command lines, as the shell of this system writes them."""

import shlex
import sys
from collections.abc import Iterable

LINE_BREAK = None if sys.platform == "win32" else " \\\n"  # cmd and PowerShell have none in common


def split_command(text: str) -> list[str]:
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # a backslash is part of a path there
    return list(words)


def join_command(words: Iterable[str]) -> str:
    if sys.platform == "win32":
        return " ".join(word if shlex.quote(word.replace("\\", "/"))[0] != "'" else f'"{word}"' for word in words)
    return shlex.join(words)
