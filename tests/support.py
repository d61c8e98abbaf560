"""What many tests share: two ways to run the command, and small maps."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from simulator.cli.main import simulator as command

ROOT = Path(__file__).parent.parent
SIMULATOR = [sys.executable, "-m", "simulator"]
KILL = 9  # Windows has no name for it

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, devices or a shell")

HALL = "name Hall\nwin 1\n#########\n#PG.E...#\n#......B#\n#########\n"
WALLED_OFF = "name Two Rooms\nwin 1\n#########\n#PGE#..E#\n#...#GB.#\n#########\n"


def cli(*arguments, input="", status=0):
    """Run the command in this process, which is quick. The result has `stdout` and `stderr`."""
    result = CliRunner().invoke(command, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def spawn(*arguments, input="", status=0, **options):
    """Run the command as a process of its own."""
    arguments = [*SIMULATOR, *map(str, arguments)]
    result = subprocess.run(arguments, input=input, capture_output=True, encoding="utf-8", timeout=200, **options)
    assert result.returncode == status, result.stdout + result.stderr
    assert "Traceback" not in result.stderr or status != 2
    return result


@contextmanager
def started(*arguments, **options):
    """The command, under way in a process of its own. If the test fails, it is killed and not waited for."""
    with subprocess.Popen([*SIMULATOR, *map(str, arguments)], **options) as process:
        try:
            yield process
        except BaseException:
            process.kill()
            raise


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def native(text):
    """With this system's separator between folders."""
    return text.replace("/", os.sep)


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def entries(path):
    return json_lines(Path(path).read_text("utf-8"))
