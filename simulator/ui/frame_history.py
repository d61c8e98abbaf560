"""A view's frames, kept so that any of them is quick to draw."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence

from simulator.core.frames import BLANK, Line, Place, Span
from simulator.core.timeline import Step
from simulator.match.views import View


class FrameHistory:
    """Each cell has its own history, so the cost of a drawing depends on the window and not on the game's length."""

    def __init__(self, view: View) -> None:
        self.view = view
        first = view.first_frame()
        self.turns = array("i", [0])  # the turn of each frame
        self._first = first.cells
        self._cell_changes: dict[Place, tuple[array[int], list[Span]]] = {}
        self._kinds = set(first.cells.values())
        self._captions = [(first.focus, first.facts)]
        self._shared = {self._captions[0]: self._captions[0]}  # a long game repeats itself, so keep one of each
        rows, columns = zip(first.focus, *first.cells, strict=True)
        self.rows, self.columns = range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    @property
    def last(self) -> int:
        return len(self.turns) - 1

    def add(self, step: Step) -> None:
        frame = self.view.next_frame(step)
        if frame is None:
            return
        number, caption = len(self.turns), (frame.focus, frame.facts)
        self.turns.append(step.turn)
        self._captions.append(self._shared.setdefault(caption, caption))
        for place, cell in frame.cells.items():
            numbers, cells = self._cell_changes.get(place) or self._track_cell(place)
            numbers.append(number)
            cells.append(cell)
        self._kinds.update(frame.cells.values())

    def frame_at(self, turn: int) -> int:
        return bisect_right(self.turns, turn) - 1

    def facts(self, frame: int) -> tuple[str, ...]:
        return self._captions[frame][1]

    def legend(self) -> Line:
        return self.view.legend(self._kinds)

    def drawing(self, frame: int, height: int, width: int) -> list[Line]:
        """At most `height` by `width` cells, around the focus."""
        row, column = self._captions[frame][0]
        columns = _window(self.columns, column, width)
        return [tuple(self._cell((y, x), frame) for x in columns) for y in _window(self.rows, row, height)]

    def log(self, frame: int, length: int) -> list[Line]:
        """What the latest `length` frames said, up to this one."""
        view, since = self.view, max(frame - length, 0)
        steps = view.match.timeline.steps(self.turns[since], self.turns[frame])
        return ([] if since else view.opening()) + [line for step in steps for line in view.exchange(step)]

    def _cell(self, place: Place, frame: int) -> Span:
        if changes := self._cell_changes.get(place):
            numbers, cells = changes
            return cells[bisect_right(numbers, frame) - 1]
        return self._first.get(place, BLANK)

    def _track_cell(self, place: Place) -> "tuple[array[int], list[Span]]":
        self.rows, self.columns = _stretched(self.rows, place[0]), _stretched(self.columns, place[1])
        return self._cell_changes.setdefault(place, (array("i", [0]), [self._first.get(place, BLANK)]))


def histories_of(views: Sequence[View]) -> list[FrameHistory]:
    """Fold one match once, for all its views."""
    histories = [FrameHistory(view) for view in views]
    for step in views[0].match.timeline.steps():
        for history in histories:
            history.add(step)
    return histories


def _stretched(span: range, to: int) -> range:
    return range(min(span.start, to), max(span.stop, to + 1))


def _window(span: range, focus: int, size: int) -> range:
    start = max(min(focus - size // 2, span.stop - size), span.start)
    return range(start, min(start + size, span.stop))
