"""A match's frames, packed small for the page. `templates/game_frames.js` unpacks them, and knows no rule."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache

from attrs import evolve

from simulator.core.frames import BLANK, Frame, Line, Place, Tone, toned
from simulator.core.game import HUMAN, SEATS, Json
from simulator.match.views import View

ORIGIN = (0, 0)
FIRST_CELL_CODE = ord("(")  # of the character that stands for cell 0; later ones seldom need escaping
_NUMBER_OR_WORDS = re.compile(r"\d+|\D+")  # lines that differ only in a number can share the rest


class _Table(dict[Hashable, int]):
    """Numbers things as they first come, since a game says and shows the same things over and over."""

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = len(self)
        return self[thing]


class PackedFrames:
    """A view is three lists with a number for each frame: its change, its command and its reply.

    change   [turns since the last frame, how far the focus moved, how far the rival moved or null, patch, facts]
    patch    a flat list of row, column and a string of cells, counted from the focus
    passage  a command or a reply: a list of lines, each a list of spans, each [text, tone]

    With `turns`, only that part of the match is packed.
    """

    def __init__(self, views: Sequence[View], turns: range | None = None) -> None:
        self._views = views
        self._turns = turns or range(views[0].match.timeline.turns + 1)
        names = ("cells", "patches", "facts", "changes", "spans", "lines", "passages", "happenings")
        self._tables = {name: _Table() for name in names}
        self._tables["cells"][BLANK] = 0
        self._line = cache(self._pack_line)

    def as_json(self) -> Json:
        views = [self._pack_view(view) for view in self._views]
        tables = {name: list(table) for name, table in self._tables.items()}
        return {"views": views, "firstCellCode": FIRST_CELL_CODE, **tables}

    def _pack_view(self, view: View) -> Json:
        timeline, first, last = view.match.timeline, self._turns[0], self._turns[-1]
        frame, first_number = _frame_after(view, max(first - 1, 0))
        opening = view.opening() if first <= 1 else [toned("The earlier turns are left out.", Tone.FAINT)]
        turn, rival, shown = max(first - 1, 0), frame.rival or ORIGIN, set(frame.cells.values())
        changes, commands = [self._change(frame, ORIGIN, ORIGIN, turn)], [self._passage([])]
        replies, uncounted, happenings = [self._passage(opening)], [], dict[int, str]()
        for step in timeline.steps(turn, last):
            if following := view.next_frame(step):
                if not view.counts(step):
                    uncounted.append(len(changes))
                if happening := view.happening(step):
                    happenings[len(changes)] = happening
                changes.append(self._change(following, frame.focus, rival, step.turn - turn))
                commands.append(self._passage(view.command(step)))
                replies.append(self._passage(view.reply(step)))
                shown.update(following.cells.values())
                frame, turn, rival = following, step.turn, following.rival or rival
        closing = view.closing() if last == timeline.turns else [toned("The later turns are left out.", Tone.FAINT)]
        if last == timeline.turns and (happening := view.last_happening(happenings.get(len(changes) - 1, ""))):
            happenings[len(changes) - 1] = happening
        own = view.seat or HUMAN
        return {
            "name": view.name,
            "title": view.title,
            "unit": view.unit,
            "seats": [SEATS[own], SEATS[1 - own]] if view.match.config.has_bot else [SEATS[own]],
            "legend": [(self._tables["cells"][cell], words) for cell, words in view.picture.legend if cell in shown],
            "closing": self._passage(closing),
            "firstNumber": first_number,
            "uncounted": uncounted,
            "happenings": [(index, self._tables["happenings"][words]) for index, words in happenings.items()],
            "changes": changes,
            "commands": commands,
            "replies": replies,
        }

    def _change(self, frame: Frame, old_focus: Place, old_rival: Place, turns: int) -> int:
        moves = _way(old_focus, frame.focus), frame.rival and _way(old_rival, frame.rival)
        return self._tables["changes"][turns, *moves, self._patch(frame), self._tables["facts"][frame.facts]]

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


def _frame_after(view: View, turn: int) -> tuple[Frame, int]:
    """With all that has been drawn up to a turn, and what the view has counted by then."""
    frame, number = view.first_frame(), 0
    cells = dict(frame.cells)
    for step in view.match.timeline.steps(until=turn):
        if following := view.next_frame(step):
            cells.update(following.cells)
            frame, number = following, number + view.counts(step)
    return evolve(frame, cells=cells), number


def _way(start: Place, end: Place) -> Place:
    return end[0] - start[0], end[1] - start[1]
