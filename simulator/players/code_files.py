"""The files of code and data that a player's command leads to."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from simulator.players.imports import own_imports

# Other files are left out, since they are likely to be a bot's own logs.
CODE_ENDINGS = (".py", ".sh", ".bat", ".cmd", ".ps1", ".java", ".class", ".jar", ".js", ".ts", ".rb", ".pl", ".exe")
MODEL_ENDINGS = (".npy", ".npz", ".pt", ".pth", ".onnx", ".safetensors", ".ckpt", ".h5", ".keras", ".pkl", ".joblib")
DATA_ENDINGS = (".json", ".toml", ".yaml", ".yml", ".ini", ".cfg", ".pickle", ".bin", ".dat", ".zip")
SEARCHED_BYTES = 1 << 18


def files_of_players(*players: str | None) -> Iterator[str]:
    """The files that PLAYERs name or lead to, which a command must not write over."""
    for text in players:
        named = (text or "").partition(":")[2]
        words = (named, named.partition(":")[0], *named.split())
        yield from (*filter(os.path.isfile, words), *code_named_by(words))


def code_named_by(command: Iterable[str]) -> dict[str, str]:
    """Digests, by path, of the files that a command names, and of those that these name in turn, as a wrapper does."""
    words = {part for word in command for part in (word, *re.split(f"[={os.pathsep}]", word))}
    folders = {os.curdir, *filter(os.path.isdir, words)}  # such as those of Java's class path
    digests: dict[str, str] = {}
    waiting = _code_files(words, folders)
    while waiting:
        if (path := waiting.pop()) not in digests:
            with suppress(OSError), Path(path).open("rb") as file:
                head = file.read(SEARCHED_BYTES)
                named = {word.decode() for word in re.findall(rb"\w[\w./-]{,200}", head)}
                waiting |= dict(own_imports(Path(path), head)).keys() if path.endswith(".py") else set()
                file.seek(0)
                digests[path] = hashlib.file_digest(file, "sha256").hexdigest()
                waiting |= _code_files(named, {*folders, str(Path(path).parent)})
    return digests


def _code_files(words: Collection[str], folders: Collection[str]) -> set[str]:
    """A word may name a file, or a module or class such as `bots.mine`."""
    names = [*words, *(word.replace(".", "/") + ending for word in words for ending in (".py", ".java", ".class"))]
    files = filter(os.path.isfile, (str(Path(folder, name)) for folder in folders for name in names))
    endings = CODE_ENDINGS + MODEL_ENDINGS + DATA_ENDINGS
    return {os.path.realpath(file) for file in files if file.endswith(endings) or _is_program(file)}


def _is_program(file: str) -> bool:
    """Windows calls every file executable."""
    return not Path(file).suffix and os.access(file, os.X_OK)
