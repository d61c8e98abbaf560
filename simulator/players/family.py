"""A child process together with all that it starts. They miss the terminal's Ctrl-C, and can be killed as one."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import Any

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
    _LIMITS = (wintypes.DWORD * 36)(0, 0, 0, 0, _KILL_ON_CLOSE)  # a JOBOBJECT_EXTENDED_LIMIT_INFORMATION

    class Family(subprocess.Popen[bytes]):
        """A job object, which Windows also ends when we die."""

        def __init__(self, command: Sequence[str], **pipes: Any) -> None:
            super().__init__(command, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP, **pipes)
            self._job = subprocess.Handle(_kernel.CreateJobObjectW(None, None))  # type: ignore[attr-defined]
            job, process = wintypes.HANDLE(self._job), wintypes.HANDLE(self._handle)  # type: ignore[attr-defined]
            _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, _LIMITS, ctypes.sizeof(_LIMITS))
            _kernel.AssignProcessToJobObject(job, process)

        def kill_all(self) -> None:
            _kernel.TerminateJobObject(wintypes.HANDLE(self._job), 1)

    def leave_with_parent(tidy_up: Callable[[], object] = lambda: None) -> None:
        """The job object sees to that."""

else:
    import contextlib
    import os
    import signal
    import threading
    import time

    class Family(subprocess.Popen[bytes]):
        """A session, and so a process group, of its own."""

        def __init__(self, command: Sequence[str], **pipes: Any) -> None:
            super().__init__(command, start_new_session=True, **pipes)
            self._is_killed = False

        def kill_all(self) -> None:
            """Only once, since the group's number may later be given to a stranger."""
            if not self._is_killed:
                self._is_killed = True
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.pid, signal.SIGKILL)

    def leave_with_parent(tidy_up: Callable[[], object] = lambda: None) -> None:
        """For the head of a family: if its parent is killed, call `tidy_up`, then kill the family."""

        def watch(parent: int) -> None:
            while os.getppid() == parent:
                time.sleep(0.2)
            tidy_up()
            os.killpg(0, signal.SIGKILL)

        threading.Thread(target=watch, args=[os.getppid()], daemon=True).start()
