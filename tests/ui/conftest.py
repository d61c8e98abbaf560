import io
import os

import pexpect
import pytest

from tests.support import SIMULATOR


class Terminal(getattr(pexpect, "spawn", object)):
    """The command on a real pseudo-terminal of 80 by 24."""

    def __init__(self, arguments, environment):
        arguments = [*SIMULATOR[1:], *map(str, arguments)]
        environment = {**os.environ, "TERM": "xterm-256color", "PYTHONUTF8": "1", **environment}
        super().__init__(SIMULATOR[0], arguments, env=environment, encoding="utf-8", dimensions=(24, 80), timeout=60)
        self.delaybeforesend = None
        self.logfile_read = io.StringIO()

    def enter(self, *lines):
        for line in lines:
            self.wait_for_prompt()
            self.sendline(line)
        return self

    def wait_for_prompt(self):
        self.expect(r"> $")

    def finish(self, status=0):
        """All that the terminal was sent, escape codes included."""
        if self.expect([pexpect.EOF, r"same game again.*leave\r\n"]):  # the console's menu
            self.send("q")
            self.expect(pexpect.EOF)
        output = self.logfile_read.getvalue()
        self.wait()
        assert (128 + self.signalstatus if self.signalstatus else self.exitstatus) == status, (
            output
        )  # as a shell has it
        assert "Traceback" not in output
        return output


@pytest.fixture
def terminal():
    if os.name != "posix":
        pytest.skip("needs a POSIX pseudo-terminal")
    opened = []

    def start(*arguments, **environment):
        opened.append(Terminal(arguments, environment))
        return opened[-1]

    yield start
    for child in opened:
        child.delayafterclose = child.ptyproc.delayafterclose = 0
        child.close(force=True)
