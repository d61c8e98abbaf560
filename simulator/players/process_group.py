"""A child process with all that it starts. They miss the terminal's Ctrl-C, and die together, at the latest with us."""

import subprocess
import sys
from collections.abc import Sequence
from typing import Any

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
    _LIMITS = (wintypes.DWORD * 36)(0, 0, 0, 0, _KILL_ON_CLOSE)  # a JOBOBJECT_EXTENDED_LIMIT_INFORMATION

    class ProcessGroup(subprocess.Popen[bytes]):
        """A job object, which Windows also ends when we die."""

        def __init__(self, command: Sequence[str], **pipes: Any) -> None:
            super().__init__(command, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP, **pipes)
            self._job = subprocess.Handle(_kernel.CreateJobObjectW(None, None))  # type: ignore[attr-defined]
            job, process = wintypes.HANDLE(self._job), wintypes.HANDLE(self._handle)  # type: ignore[attr-defined]
            _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, _LIMITS, ctypes.sizeof(_LIMITS))
            _kernel.AssignProcessToJobObject(job, process)

        def kill_all(self) -> None:
            _kernel.TerminateJobObject(wintypes.HANDLE(self._job), 1)

else:
    import contextlib
    import os
    import signal

    class ProcessGroup(subprocess.Popen[bytes]):
        """A process group, and a guard that kills it when its pipe from us closes, as even `kill -9` makes it."""

        def __init__(self, command: Sequence[str], **pipes: Any) -> None:
            super().__init__(command, start_new_session=True, **pipes)
            guard, quiet = ["/bin/sh", "-c", f"read line; kill -s KILL -- -{self.pid}"], subprocess.DEVNULL
            self._guards = [
                subprocess.Popen(guard, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True)
            ]

        def kill_all(self) -> None:
            """Only once, on whichever thread, since the group's number may later be given to a stranger."""
            with contextlib.suppress(IndexError), self._guards.pop() as guard:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.pid, signal.SIGKILL)
                guard.kill()
