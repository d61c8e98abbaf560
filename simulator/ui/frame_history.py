"""A view's frames, kept so that any of them is quick to draw."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simulator.core.frames import BLANK, Frame, Line, Place, Span, Tone
from simulator.core.timeline import Step
from simulator.match.views import View


class Extent(NamedTuple):
    """A rectangle of cells."""

    rows: range
    columns: range

    def including(self, place: Place) -> Extent:
        if place[0] in self.rows and place[1] in self.columns:
            return self
        return Extent(
            *(range(min(span.start, to), max(span.stop, to + 1)) for span, to in zip(self, place, strict=True))
        )

    def window(self, centre: Place, height: int, width: int) -> Extent:
        """As much of it as fits, around `centre`."""
        return Extent(_around(self.rows, centre[0], height), _around(self.columns, centre[1], width))


class Caption(NamedTuple):
    """A frame without its cells."""

    focus: Place
    facts: tuple[str, ...]
    rival: Place | None


class FrameHistory:
    """Each cell lists its own changes, so the cost of a drawing depends on the window and not on the game's length.

    Nothing that it tells of a frame depends on later ones, or a seat's view would give away what is to come.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        first = view.first_frame()
        self.first_cells = first.cells
        self.turns = array("i", [0])  # the turn of each frame
        self.numbers = array("i", [0])  # what the view has counted by each frame
        self.captions = [_caption(first)]
        self._shared = {self.captions[0]: self.captions[0]}  # a long game repeats itself, so keep one of each
        self._cell_changes: dict[Place, tuple[array[int], list[Span]]] = {}
        self._first_shown = dict.fromkeys(first.cells.values(), 0)
        rows, columns = zip(first.focus, *first.cells, strict=True)
        self._extents = [Extent(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))]
        self._happenings: dict[int, str] = {}
        self._marked: list[int] = []

    @property
    def last(self) -> int:
        return len(self.turns) - 1

    def add(self, step: Step) -> None:
        frame = self.view.next_frame(step)
        if frame is None:
            return
        index, caption, extent = len(self.turns), _caption(frame), self._extents[-1]
        self.turns.append(step.turn)
        self.numbers.append(self.numbers[-1] + self.view.counts(step))
        self.captions.append(self._shared.setdefault(caption, caption))
        for place, cell in frame.cells.items():
            if place not in self._cell_changes:
                self._cell_changes[place] = array("i", [0]), [self.first_cells.get(place, BLANK)]
                extent = extent.including(place)
            indexes, cells = self._cell_changes[place]
            indexes.append(index)
            cells.append(cell)
            self._first_shown.setdefault(cell, index)
        self._extents.append(extent)
        if happening := self.view.happening(step):
            self._happenings[index] = happening
            self._marked.append(index)

    def frame_at(self, turn: int) -> int:
        return bisect_right(self.turns, turn) - 1

    def frame_numbered(self, number: int) -> int:
        """The last frame of a turn or a move."""
        return bisect_right(self.numbers, max(number, 0)) - 1

    def facts(self, frame: int) -> tuple[str, ...]:
        return self.captions[frame].facts

    def extent(self, frame: int) -> Extent:
        return self._extents[frame]

    def legend(self, frame: int) -> list[Line]:
        return self.view.legend({cell for cell, first in self._first_shown.items() if first <= frame})

    def happening(self, frame: int) -> str:
        happening = self._happenings.get(frame, "")
        return self.view.last_happening(happening) if frame == self.last else happening

    def next_happening(self, frame: int) -> int:
        """The next frame that has one, or else the last."""
        later = bisect_right(self._marked, frame)
        return self._marked[later] if later < len(self._marked) else self.last

    def previous_happening(self, frame: int) -> int:
        """The latest earlier frame that has one, or else the first."""
        earlier = bisect_left(self._marked, frame)
        return self._marked[earlier - 1] if earlier else 0

    def drawing(self, frame: int, window: Extent) -> list[Line]:
        return [tuple(self._cell((row, column), frame) for column in window.columns) for row in window.rows]

    def changed_cells(self, frame: int) -> Iterator[tuple[Place, Span]]:
        """All that differ from the first frame, and maybe more."""
        for place, (indexes, cells) in self._cell_changes.items():
            yield place, cells[bisect_right(indexes, frame) - 1]

    def log(self, frame: int, length: int, is_numbered: bool = False) -> list[Line]:
        """What the latest `length` frames said, up to this one."""
        view, since = self.view, max(frame - length, 0)
        lines = [] if since else view.opening()
        for step in view.match.timeline.steps(self.turns[since], self.turns[frame]):
            if command := view.command(step):
                number = (Span(f"[{self.numbers[self.frame_at(step.turn)]}] ", Tone.FAINT),) if is_numbered else ()
                lines += [*command[:-1], number + command[-1]]
            lines += view.reply(step)
        return lines

    def _cell(self, place: Place, frame: int) -> Span:
        if changes := self._cell_changes.get(place):
            indexes, cells = changes
            return cells[bisect_right(indexes, frame) - 1]
        return self.first_cells.get(place, BLANK)


def histories_of(views: Sequence[View]) -> list[FrameHistory]:
    """Fold one match once, for all its views."""
    histories = [FrameHistory(view) for view in views]
    for step in views[0].match.timeline.steps():
        for history in histories:
            history.add(step)
    return histories


def history_of(view: View) -> FrameHistory:
    return histories_of([view])[0]


def _caption(frame: Frame) -> Caption:
    return Caption(frame.focus, frame.facts, frame.rival)


def _around(span: range, centre: int, size: int) -> range:
    start = max(min(centre - size // 2, span.stop - size), span.start)
    return range(start, min(start + size, span.stop))
