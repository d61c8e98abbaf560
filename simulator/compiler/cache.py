"""Object files on disk, each under the digest of what it was made from."""

import hashlib
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

VERSIONS_KEPT = 4  # of one game or bot, so that undoing an edit compiles nothing
FILES_KEPT = 500
UNUSED_DAYS = 30
_SUFFIX = ".kernel"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("simulator", appauthor=False)


def fetch(key: str) -> bytes | None:
    """Damaged machine code would crash the process, so a file that fails its checksum counts as missing."""
    with suppress(OSError):
        for path in cache_folder().glob(f"*-{key}{_SUFFIX}"):
            content = path.read_bytes()
            if content == _sealed(key, object_file := content[hashlib.sha256().digest_size :]):
                with suppress(OSError):
                    os.utime(path)
                return object_file
    return None


def store(owner: str, key: str, object_file: bytes) -> None:
    """`owner` is the same for every version of one game or bot."""
    folder, prefix = cache_folder(), hashlib.sha256(os.fsencode(owner)).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{os.urandom(8).hex()}{_SUFFIX}"
    try:
        draft.write_bytes(_sealed(key, object_file))
        draft.replace(folder / f"{prefix}-{key}{_SUFFIX}")
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # another process may be pruning too
        _prune(folder, prefix)


def _sealed(key: str, object_file: bytes) -> bytes:
    return hashlib.sha256(key.encode() + object_file).digest() + object_file


def _prune(folder: Path, prefix: str) -> None:
    long_ago = time.time() - UNUSED_DAYS * 24 * 3600
    used = {path: path.stat().st_mtime for path in folder.glob(f"*{_SUFFIX}")}
    latest = sorted(used, key=used.__getitem__, reverse=True)
    versions = [path for path in latest if path.name.startswith(f"{prefix}-")]
    for path in {*latest[FILES_KEPT:], *versions[VERSIONS_KEPT:], *(each for each in used if used[each] < long_ago)}:
        path.unlink()
    for path in folder.glob("kernel_*"):  # version 0.1 kept a folder for each
        if path.stat().st_mtime < long_ago:
            shutil.rmtree(path)
