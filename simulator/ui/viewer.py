"""`replay` on a terminal: watch, step and seek, through the whole truth or one seat's eyes."""

import gc
from collections.abc import Callable, Sequence

from textual.timer import Timer

from simulator.core.errors import InputError
from simulator.core.frames import Line, Span, Tone, toned
from simulator.match.match import Match
from simulator.match.views import SPEEDS, USUAL_SPEED, View, views_of
from simulator.ui.frame_history import histories_of
from simulator.ui.game_app import GameApp, KeyHint
from simulator.ui.theme import Theme

REDRAWS_A_SECOND = 20
_KEY_HINTS = (
    *(("←→", "step"), ("↑↓", "leap"), ("home end", "first, last"), ("g", "go to"), ("+ -", "speed")),
    *(("v", "switch view"), ("t", "take over here"), ("q", "leave")),
)


class Viewer(GameApp[int]):
    """Its result is the turn from which the user wants to take over.

    `takeover_refusal` says why that cannot be done at a turn. `fault` is why the match stops short of its file's end.
    """

    def __init__(
        self,
        match: Match,
        theme: Theme,
        turn: int = 0,
        seat: int | None = None,
        fault: InputError | None = None,
        takeover_refusal: Callable[[int], str | None] = lambda turn: None,
    ) -> None:
        views = views_of(match)
        if all(view.seat != seat for view in views):
            views.append(View(match, seat))
        self._histories = histories_of(views)
        gc.freeze()  # or the collector, walking a large history, would now and then hold up a seek
        super().__init__(next(history for history in self._histories if history.view.seat == seat), theme)
        self.turn = turn
        self.speed = USUAL_SPEED
        self._timeline = match.timeline
        self._fault = fault
        self._takeover_refusal = takeover_refusal
        self._timer: Timer | None = None

    @property
    def frame(self) -> int:
        return self.history.frame_at(self.turn)

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def seek(self, frame: int) -> None:
        """In the whole truth a frame is a turn. A seat's frames are its own moves."""
        self.turn = self.history.turns[max(frame, 0)] if frame < self.history.last else self._timeline.turns
        self.redraw()

    def press(self, key: str) -> None:
        frame, last = self.frame, self.history.last
        leap = max(last // 20, 2)
        goals = {"left": frame - 1, "right": frame + 1, "up": frame - leap, "down": frame + leap}
        goals |= {"pageup": goals["up"], "pagedown": goals["down"], "home": 0, "end": last}
        if key in goals:
            self._pause()
            self.seek(goals[key])
        elif key == "space":
            self._pause() if self.is_playing else self._play(from_start=frame == last)
        elif key in ("+", "=", "-"):
            self._change_speed(-1 if key == "-" else 1)
        elif key == "g":
            self._pause()
            self.ask(f"Go to {self.history.view.unit.lower()} (0 to {last}): ", self._go_to)
        elif key == "v":
            self.history = self._histories[(self._histories.index(self.history) + 1) % len(self._histories)]
        elif key == "t":
            self._take_over()
        elif key in ("q", "escape", "ctrl+d"):
            self.exit()

    def key_hints(self) -> Sequence[KeyHint]:
        return (("space", "pause" if self.is_playing else "play "), *_KEY_HINTS)

    def redraw(self) -> None:
        self.query_one("#map").border_title = self.history.view.name
        super().redraw()

    def status_line(self, width: int) -> Line:
        frame, last = self.frame, self.history.last
        where = f"{self.history.view.unit} {frame:{len(str(last))}} of {last} "
        pace = f" {'playing' if self.is_playing else ' paused'} {self.speed:4}/s"
        length = max(width - len(where + pace), 0)
        done = length * frame // last if last else length
        return Span(where), Span("━" * done, Tone.INPUT), Span("─" * (length - done), Tone.FAINT), Span(pace)

    def log_lines(self, length: int) -> list[Line]:
        lines = super().log_lines(length)
        if self.frame < self.history.last:
            return lines
        if self._fault and self.history.view.seat is None:
            return lines + [toned(line, Tone.DANGER) for line in str(self._fault).split("\n")]
        return lines + self.history.view.closing()

    def _play(self, from_start: bool = False) -> None:
        if from_start:
            self.seek(0)
        self._timer = self.set_interval(1 / min(self.speed, REDRAWS_A_SECOND), self._advance)

    def _pause(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _advance(self) -> None:
        if self.is_playing:  # a tick may have been on its way when the clock stopped
            goal = self.frame + max(self.speed // REDRAWS_A_SECOND, 1)
            if goal >= self.history.last:
                self._pause()
            self.seek(goal)

    def _change_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]
        if self.is_playing:
            self._pause()
            self._play()

    def _go_to(self, typed: str) -> None:
        number = typed.strip().replace(",", "")
        if number.isdecimal() and int(number) <= self.history.last:
            self.seek(int(number))
        else:
            unit = self.history.view.unit.lower()
            self.notice = f"There is no {unit} {typed.strip()}; choose 0 to {self.history.last}."

    def _take_over(self) -> None:
        self._pause()
        if self._timeline.state_at(self.turn).outcome:
            self.notice = "The game ended here. Step back, then take over."
        elif takeover_refusal := self._takeover_refusal(self.turn):
            self.notice = takeover_refusal
        else:
            self.exit(self.turn)
