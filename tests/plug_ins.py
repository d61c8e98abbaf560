"""Runs pytest as the author of a plug-in game does: outside this repository."""

import subprocess
import sys


def run_pytest(*arguments, status=0):
    command = [sys.executable, "-m", "pytest", "-p", "simulator.testing", "-p", "no:cacheprovider", *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr
