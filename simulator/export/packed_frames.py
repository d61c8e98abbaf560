"""A match's frames, packed small for the page. `templates/game.js` unpacks them, and knows no rule."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache

from simulator.core.frames import BLANK, Frame, Line, Place
from simulator.core.game import Json
from simulator.match.views import View

FIRST_CELL_CODE = ord("(")  # of the character that stands for cell 0; later ones seldom need escaping
_NUMBER_OR_WORDS = re.compile(r"\d+|\D+")  # lines that differ only in a number can share the rest


class _Table(dict[Hashable, int]):
    """Numbers things as they first come, since a game says and shows the same things over and over."""

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = len(self)
        return self[thing]


class PackedFrames:
    """A view is three lists with a number for each frame: its change, its command and its reply.

    change   [turns since the last frame, rows and columns that the focus moved, patch, facts]
    patch    a flat list of row, column and a string of cells, counted from the focus
    passage  a command or a reply: a list of lines, each a list of spans, each [text, tone]
    """

    def __init__(self, views: Sequence[View]) -> None:
        self._views = views
        names = ("cells", "patches", "facts", "changes", "spans", "lines", "passages")
        self._tables = {name: _Table() for name in names}
        self._tables["cells"][BLANK] = 0
        self._line = cache(self._pack_line)

    def as_json(self) -> Json:
        views = [self._pack_view(view) for view in self._views]
        tables = {name: list(table) for name, table in self._tables.items()}
        return {"views": views, "firstCellCode": FIRST_CELL_CODE, **tables}

    def _pack_view(self, view: View) -> Json:
        frame, turn = view.first_frame(), 0
        shown = set(frame.cells.values())
        changes = [self._change(frame, (0, 0), 0)]
        commands, replies = [self._passage([])], [self._passage(view.opening())]
        for step in view.match.timeline.steps():
            if following := view.next_frame(step):
                changes.append(self._change(following, frame.focus, step.turn - turn))
                commands.append(self._passage(view.command(step)))
                replies.append(self._passage(view.reply(step)))
                shown.update(following.cells.values())
                frame, turn = following, step.turn
        return {
            "name": view.name,
            "title": view.title,
            "unit": view.unit,
            "legend": self._line(view.legend(shown)),
            "closing": self._passage(view.closing()),
            "changes": changes,
            "commands": commands,
            "replies": replies,
        }

    def _change(self, frame: Frame, old_focus: Place, turns: int) -> int:
        moved = frame.focus[0] - old_focus[0], frame.focus[1] - old_focus[1]
        return self._tables["changes"][turns, *moved, self._patch(frame), self._tables["facts"][frame.facts]]

    def _patch(self, frame: Frame) -> int:
        runs: list[tuple[int, int, list[str]]] = []
        for (row, column), cell in sorted(frame.cells.items()):
            if not runs or (row, column) != (runs[-1][0], runs[-1][1] + len(runs[-1][2])):
                runs.append((row, column, []))
            runs[-1][2].append(chr(FIRST_CELL_CODE + self._tables["cells"][cell]))
        top, left = frame.focus
        flat = (part for row, column, cells in runs for part in (row - top, column - left, "".join(cells)))
        return self._tables["patches"][tuple(flat)]

    def _passage(self, lines: Iterable[Line]) -> int:
        return self._tables["passages"][tuple(map(self._line, lines))]

    def _pack_line(self, line: Line) -> int:
        spans = ((part, tone) for text, tone in line for part in _NUMBER_OR_WORDS.findall(text))
        return self._tables["lines"][tuple(self._tables["spans"][span] for span in spans)]
