"""A digest of a player's code and data. Where it has changed, `--continue` asks the player about every saved match."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from attrs import asdict, filters

from simulator.batch.scenarios.plan import Pairing
from simulator.batch.work.kernels import play_digest
from simulator.players.specs import PlayerSpec

# Other files are left out, since they are likely to be a bot's own logs.
CODE_ENDINGS = (".py", ".sh", ".bat", ".cmd", ".ps1", ".java", ".class", ".jar", ".js", ".ts", ".rb", ".pl", ".exe")
MODEL_ENDINGS = (".npy", ".npz", ".pt", ".pth", ".onnx", ".safetensors", ".ckpt", ".h5", ".keras", ".pkl", ".joblib")
DATA_ENDINGS = (".json", ".toml", ".yaml", ".yml", ".ini", ".cfg", ".pickle", ".bin", ".dat", ".zip")
SEARCHED_BYTES = 1 << 18


def fingerprints(pairings: Iterable[Pairing]) -> dict[int, list[str]]:
    """Those of both seats, by the pairing's number."""
    digest, rules = cache(fingerprint), cache(play_digest)
    return {
        each.number: [
            digest(spec, rules(each.game_name, spec.built_in), (each.turn_timeout, each.fresh)) for spec in each.players
        ]
        for each in pairings
    }


def fingerprint(spec: PlayerSpec, rules: str, process_settings: tuple[float, bool]) -> str:
    wherever_it_lies = filters.exclude("label", "path", "import_path", "origin")
    parts: list[object] = [rules, asdict(spec, filter=wherever_it_lies)]
    if spec.command_line:
        parts += [process_settings, _code_named_by(spec.command_line)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _code_named_by(command: Iterable[str]) -> list[str]:
    """Digests of the code and data that a command names, and of those that these name in turn, as a wrapper does."""
    words = {part for word in command for part in (word, *re.split(f"[={os.pathsep}]", word))}
    folders = {os.curdir, *filter(os.path.isdir, words)}  # such as those of Java's class path
    digests: dict[str, str] = {}
    waiting = _code_files(words, folders)
    while waiting:
        if (path := waiting.pop()) not in digests:
            with suppress(OSError), Path(path).open("rb") as file:
                named = {word.decode() for word in re.findall(rb"\w[\w./-]{,200}", file.read(SEARCHED_BYTES))}
                file.seek(0)
                digests[path] = hashlib.file_digest(file, "sha256").hexdigest()
                waiting |= _code_files(named, {*folders, str(Path(path).parent)})
    return sorted(digests.values())


def _code_files(words: Collection[str], folders: Collection[str]) -> set[str]:
    """A word may name a file, or a module or class such as `bots.mine`."""
    names = [*words, *(word.replace(".", "/") + ending for word in words for ending in (".py", ".java", ".class"))]
    files = filter(os.path.isfile, (str(Path(folder, name)) for folder in folders for name in names))
    endings = CODE_ENDINGS + MODEL_ENDINGS + DATA_ENDINGS
    return {os.path.realpath(file) for file in files if file.endswith(endings) or _is_program(file)}


def _is_program(file: str) -> bool:
    """Windows calls every file executable."""
    return not Path(file).suffix and os.access(file, os.X_OK)
