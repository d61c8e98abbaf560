"""Cuts a bot's error down to what fits in a summary. Its name may come first, as in Java, or last, as in Python."""

from itertools import groupby

HEAD_LINES = TAIL_LINES = 15
FRAME_LINES = 6  # kept at each end of a stack
LINE_LENGTH = 400
KEPT_BYTES = 1 << 18
GAP = "    ..."


def shortened(error: str) -> str:
    lines: list[str] = []
    for is_stack, run in groupby(error.rstrip().splitlines(), lambda line: line[:1].isspace()):
        kept = FRAME_LINES if is_stack else HEAD_LINES
        lines += _ends(list(run), kept, kept)
    first_frame = next((index for index, line in enumerate(lines) if line[:1].isspace() and line != GAP), 0)
    if len(lines) - TAIL_LINES >= first_frame > HEAD_LINES:  # chatter must not crowd out what heads the first stack
        lines = [*lines[:FRAME_LINES], GAP, *lines[first_frame - FRAME_LINES // 2 :]]
    lines = _ends(lines, HEAD_LINES, TAIL_LINES)
    text = "\n".join(line if len(line) <= LINE_LENGTH else line[:LINE_LENGTH] + "..." for line in lines)
    return text.encode(errors="backslashreplace").decode()


def _ends(lines: list[str], head: int, tail: int) -> list[str]:
    return lines if len(lines) <= head + tail + 1 else [*lines[:head], GAP, *lines[-tail:]]


class ErrorOutput:
    """What a process wrote to standard error in its latest turn, after the last few lines of the turns before."""

    def __init__(self) -> None:
        self._earlier = self._head = self._tail = b""
        self._turn = -1

    def add(self, data: bytes, turn: int) -> None:
        if turn != self._turn:
            self._earlier = (self._earlier + self._head + self._tail)[-HEAD_LINES * LINE_LENGTH :]
            self._head, self._tail, self._turn = b"", b"", turn
        room = KEPT_BYTES - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-KEPT_BYTES:]

    def __str__(self) -> str:
        latest = (self._head + self._tail).decode(errors="replace")
        earlier = self._earlier.decode(errors="replace").splitlines(keepends=True)
        room = max(HEAD_LINES + TAIL_LINES - latest.count("\n"), 1)
        return shortened("".join(earlier[-room:]) + latest)
