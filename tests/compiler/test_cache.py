"""Compiled code is never stale, and never needed."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from simulator.compiler import cache
from simulator.compiler.digest import compiled_digest, portable_digest
from tests.plug_ins import NIM, edited, install
from tests.support import cli, json_lines, spawn, write

RULE = """
from enum import IntEnum
from attrs import frozen
from simulator.core import limits as other
BONUS = (1, 2)
class Kind(IntEnum):
    ONE = 1
@frozen
class Coin:
    _SIDES_ = 2
    worth: int = 3
    @property
    def doubled(self):
        return 2 * self.worth
def helper(number=4):
    "Words."
    return number + other.NESTING
def rule():
    return Coin().doubled + BONUS[0] + Kind.ONE + helper()
def picture():
    return 5
"""


def rule_of(source, file="<rule>"):
    scope = {"__name__": "rule"}
    exec(compile(source, file, "exec"), scope)
    return scope["rule"]


@pytest.mark.parametrize(
    "edit",
    [
        ("(1, 2)", "(2, 2)"),
        ("ONE = 1", "ONE = 2"),
        ("= 3", "= 4"),
        (": int", ": float"),
        ("2 *", "2 +"),
        ("=4", "=5"),
        ("_ = 2", "_ = 3"),
    ],
)
def test_a_digest_covers_all_that_a_function_reaches(edit):
    assert compiled_digest(rule_of(RULE)) != compiled_digest(rule_of(edited(RULE, edit)))


def test_it_covers_nothing_else():
    other = "# a comment\n" + edited(RULE, ("return 5", "return 6"), ("Words", "Others"))
    assert compiled_digest(rule_of(RULE)) == compiled_digest(rule_of(other))


@pytest.mark.parametrize("edit", [("2 *", "2 +"), ("(1, 2)", "(2, 2)")])
def test_code_that_was_loaded_before_an_edit_is_not_taken_for_the_file(edit):
    file = str(write("rule.py", new := edited(RULE, edit)))
    assert portable_digest(rule_of(RULE, file)) != portable_digest(rule_of(new, file))
    assert portable_digest(rule_of(new, str(write("moved/rule.py", new)))) == portable_digest(rule_of(new, file))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:99] + bytes(233)])
def test_a_damaged_file_counts_as_missing(folder, damage):
    cache.store("game", "key", b"abc" * 100)
    assert cache.fetch("key") == b"abc" * 100
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cache.fetch("key") is None


def test_old_versions_and_unused_files_go(folder):
    for key, days in [("stale", 40), ("other", 20), *((f"v{number}", 10 - number) for number in range(6))]:
        cache.store("game" if key[0] == "v" else key, key, b"code")
        os.utime(next(folder.glob(f"*-{key}.kernel")), (time.time() - days * 24 * 3600,) * 2)
    assert sorted(path.stem.partition("-")[2] for path in folder.iterdir()) == ["other", "v2", "v3", "v4", "v5"]


EDIT_AFTER_IMPORT = """
import pathlib, nim, simulator
from simulator.batch.work import engines
file = pathlib.Path(nim.__file__)
file.write_text(file.read_text().replace("state.sticks - take.code", "state.sticks - 2 * take.code"))
engines.PROCESS_SECONDS = 0
compiled, interpreted = (simulator.run("nim", matches=50, compile=each, workers=2) for each in (True, False))
assert compiled == interpreted
"""
RUN_NIM = ("run", "nim", "--map", "large", "--matches", 300, "--json")


@pytest.fixture
def install_nim(tmp_path, monkeypatch):
    """It has neither columns nor a deal."""
    for name in ("XDG_CACHE_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    entry_points = {"simulator.games": {"nim": "nim:GAME"}, "simulator.players": {"nim.random": "nim:Random"}}
    source = edited(NIM, ('    title="Nim",', '    title="Nim",\n    compiled=("nim",),'))
    return lambda *edits: install(monkeypatch, "nim", edited(source, *edits), entry_points)


def notes_of_a_compiled_run():
    compiled = spawn(*RUN_NIM, "--compile")
    assert json_lines(compiled.stdout) == json_lines(spawn(*RUN_NIM, "--interpret").stdout)
    return [line for line in compiled.stderr.splitlines() if "simulator play" not in line]


def test_an_edit_under_a_running_python_leaves_no_stale_kernel(install_nim):
    install_nim()
    subprocess.run([sys.executable, "-Bc", EDIT_AFTER_IMPORT], check=True)
    assert notes_of_a_compiled_run()[-1].endswith(", compiled.")


def test_a_game_overflows_as_in_python_with_no_cache_and_a_newer_numba(install_nim):
    write("user", "a file where the cache's folder should be")
    write("site/sitecustomize.py", "import numba; numba.__version__ = '9.0.0'")
    install_nim(("state.sticks - take.code", "state.sticks - take.code - ((state.sticks == 9) * 3**39 * 9 > 0)"))
    _, warning, timing = notes_of_a_compiled_run()
    assert warning.startswith("Compiled code cannot be kept in")
    assert "compiled, but for" in timing


def test_a_game_that_does_not_compile_is_told_why_in_one_line(install_nim):
    install_nim(("max(state.sticks - take.code, 0)", "max([state.sticks - take.code, 0])"))
    _, warning, timing = notes_of_a_compiled_run()
    line = Path("site/nim.py").read_text().partition("max([")[0].count("\n") + 1
    assert warning.startswith(f"nim runs interpreted, which is slower: nim.py, line {line}: a new list does not")
    assert timing.endswith(", interpreted.")


def test_a_numba_that_does_not_import_costs_one_note(install_nim):
    install_nim()
    write("site/numba.py", "raise ImportError('Numba needs an older NumPy')")
    assert "Numba needs an older NumPy" in notes_of_a_compiled_run()[-2]


def test_a_numba_that_is_turned_off_costs_one_note(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    lines = cli("run", "fountain", "--matches", 5, "--compile").stderr.splitlines()
    assert lines[:-1] == ["fountain runs interpreted, which is slower: NUMBA_DISABLE_JIT is set"]
