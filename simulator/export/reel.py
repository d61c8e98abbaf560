"""A match's frames, packed small for the page. `templates/game.js` unpacks them, and knows no rule."""

from collections.abc import Hashable, Iterable, Sequence

from simulator.core.frames import BLANK, Frame, Line, Place
from simulator.core.game import Json
from simulator.match.views import View

FIRST_CELL_CODE = ord("(")  # of the character that stands for cell 0; later ones seldom need escaping


class _Table(dict[Hashable, int]):
    """Numbers things as they first come, since a game says and shows the same things over and over."""

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = len(self)
        return self[thing]


class Reel:
    """A frame is packed as a shot: [turns since the last, rows and columns that the focus moved, patch, facts, said].

    A patch is a flat list of row, column and a string of cells, counted from the focus. What was said is a list of
    lines, a line is a list of spans, and a span is [text, tone]. All but the leaves are numbers in the tables.
    """

    def __init__(self, views: Sequence[View]) -> None:
        self._views = views
        self._tables = {name: _Table() for name in ("cells", "spans", "lines", "said", "facts", "patches", "shots")}
        self._tables["cells"][BLANK] = 0

    def as_json(self) -> Json:
        views = [self._pack_view(view) for view in self._views]
        tables = {name: list(table) for name, table in self._tables.items()}
        return {"views": views, "firstCellCode": FIRST_CELL_CODE, **tables}

    def _pack_view(self, view: View) -> Json:
        frame, turn = view.first_frame(), 0
        shots, shown = [self._shot(frame, (0, 0), 0, view.opening())], set(frame.cells.values())
        for step in view.match.timeline.steps():
            if following := view.next_frame(step):
                shots.append(self._shot(following, frame.focus, step.turn - turn, view.exchange(step)))
                shown.update(following.cells.values())
                frame, turn = following, step.turn
        words = {"name": view.name, "title": view.title, "unit": view.unit}
        return {
            **words,
            "shots": shots,
            "legend": self._line(view.legend(shown)),
            "closing": self._said(view.closing()),
        }

    def _shot(self, frame: Frame, old_focus: Place, turns: int, said: list[Line]) -> int:
        moved = frame.focus[0] - old_focus[0], frame.focus[1] - old_focus[1]
        shot = turns, *moved, self._patch(frame), self._tables["facts"][frame.facts], self._said(said)
        return self._tables["shots"][shot]

    def _patch(self, frame: Frame) -> int:
        runs: list[tuple[int, int, list[str]]] = []
        for (row, column), cell in sorted(frame.cells.items()):
            if not runs or (row, column) != (runs[-1][0], runs[-1][1] + len(runs[-1][2])):
                runs.append((row, column, []))
            runs[-1][2].append(chr(FIRST_CELL_CODE + self._tables["cells"][cell]))
        top, left = frame.focus
        flat = (part for row, column, cells in runs for part in (row - top, column - left, "".join(cells)))
        return self._tables["patches"][tuple(flat)]

    def _said(self, lines: Iterable[Line]) -> int:
        return self._tables["said"][tuple(map(self._line, lines))]

    def _line(self, line: Line) -> int:
        return self._tables["lines"][tuple(self._tables["spans"][span] for span in line)]
