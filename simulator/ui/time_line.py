"""The viewer's bar: how far the game has come, with a mark wherever something happened."""

from simulator.core.frames import Line, Span, Tone
from simulator.ui.frame_history import FrameHistory

MARK = "◆"


def time_line(history: FrameHistory, frame: int, length: int) -> Line:
    """A seat's view marks only what has happened so far."""
    known = history.last if history.view.seat is None else frame
    spans, start = [], 0
    for column in range(1, length + 1):
        stop = history.frame_numbered(history.numbers[-1] * column // length)  # the column has the frames up to this
        first = history.next_happening(start)
        is_marked = start < first <= min(stop, known) and history.happening(first)
        if stop < frame or (stop == frame and (start < stop or frame == history.last)):
            spans.append(Span(MARK if is_marked else "━", Tone.INPUT))
        else:
            spans.append(Span(MARK) if is_marked else Span("─", Tone.FAINT))
        start = stop
    return tuple(spans)
