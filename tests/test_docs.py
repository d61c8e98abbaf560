"""What the manual shows is run, page by page, in a copy of the repository's examples."""

import doctest
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import ROOT, cli, needs_posix, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need a terminal, a cluster, a network or another package, or are run anyway. Other tests cover what they do.
NOT_RUN_HERE = re.compile(
    r"^(uv|pip|dask|ssh|\.ci/run)\b|--screen|--cluster|simulator \w+ nim\b|run scenarios/strength|cover \w+ replays"
)


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    return [textwrap.dedent(block) for block in found]


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    return [line for line in lines if line and not NOT_RUN_HERE.search(line.partition("#")[0])]


@needs_posix
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_work(page, request, monkeypatch):
    if "exec:java" in "".join(commands(page)):
        request.getfixturevalue("java")
    for folder in ("docs/examples", "scenarios", "replays"):
        shutil.copytree(ROOT / folder, folder)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for command in commands(page):
        result = subprocess.run(command, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"


@pytest.mark.parametrize(("page", "least"), [("api.md", 20), ("learning.md", 7)])
def test_the_python_examples_work(page, least):
    result = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > least) == (0, True)


def test_the_example_files_work():
    shutil.copytree(ROOT / "scenarios" / "maps", "maps")
    cli("run", write("example.toml", blocks("docs/scenarios.md", "toml")[0]), "--save", "run.db")
    cli("verify", write("example.jsonl", blocks("docs/formats.md", "json")[0]))
    with closing(sqlite3.connect("run.db")) as database:
        assert sum(row[-1] for row in database.execute(blocks("docs/formats.md", "sql")[0])) == 12_000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
