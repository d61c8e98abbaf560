"""`replay` on a terminal: watch, step and seek, through the whole truth or one seat's eyes."""

import gc
from collections.abc import Sequence

from rich.text import Text
from textual.timer import Timer

from simulator.core.errors import InputError
from simulator.core.frames import Line, Span, Tone, toned
from simulator.core.text import printable
from simulator.match.following import POLL_SECONDS, Follower
from simulator.match.match import Match
from simulator.match.views import SPEEDS, USUAL_SPEED, View, views_of
from simulator.ui.frame_history import FrameHistory, histories_of
from simulator.ui.game_app import GameApp
from simulator.ui.printer import KeyHint, table
from simulator.ui.theme import Theme
from simulator.ui.time_line import MARK, time_line

REDRAWS_A_SECOND = 20
_SAME_KEYS = {"w": "shift+up", "s": "shift+down", "a": "shift+left", "d": "shift+right", "]": "n", "[": "p", "=": "+"}
_KEY_HINTS = (
    *(("←→", "step"), ("↑↓", "leap"), ("n p", f"next, previous {MARK}"), ("home end", "first, last")),
    *(("g", "go to"), ("+ -", "speed"), ("v", "switch view"), ("t", "take over here"), ("?", "help"), ("q", "leave")),
)
_HELP = (
    ("space", "Play or pause."),
    ("+ -", "Play faster or slower."),
    ("← →", "Go one step back or forward."),
    ("↑ ↓", "Go a twentieth of the game back or forward."),
    ("n p", f"Jump to the next or the previous thing that happened ({MARK})."),
    ("home end", "Go to the start or the end."),
    ("g", "Go to a number."),
    ("v", "Switch between the whole truth and what each seat knew."),
    ("z", "Zoom out to the whole map, or in again."),
    ("w a s d", "Pan a large map."),
    ("f", "Follow a seat: again after panning, and else the other one."),
    ("pgup pgdn", "Scroll the log."),
    ("t", "Take over from here, in a new file."),
    ("q", "Leave."),
)


class Viewer(GameApp[int]):
    """Its result is the turn from which the user wants to take over.

    `fault` is why the match stops short of its file's end. A `follower` brings the turns that are still to be played.
    """

    PAN_HINT = "w a s d"
    _match: Match
    _histories: list[FrameHistory]

    def __init__(
        self,
        match: Match,
        theme: Theme,
        turn: int = 0,
        seat: int | None = None,
        fault: InputError | None = None,
        follower: Follower | None = None,
    ) -> None:
        super().__init__(self._load(match, seat), theme)
        gc.freeze()  # or the collector, walking a long history, would now and then hold up a seek
        self.turn = turn
        self.speed = USUAL_SPEED
        self._fault = fault
        self._follower = None if follower and follower.is_done else follower
        self._timer: Timer | None = None

    @property
    def frame(self) -> int:
        return self.history.frame_at(self.turn)

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def on_mount(self) -> None:
        if self._follower:
            self.set_interval(POLL_SECONDS, self.catch_up)

    def seek(self, number: int) -> None:
        """To a turn in the whole truth, and to a move in a seat's view."""
        history = self.history
        frame = history.frame_numbered(number)
        self.turn = history.turns[frame] if frame < history.last else self._match.timeline.turns
        self.log_pane.rewind()
        self.redraw()

    def catch_up(self) -> None:
        """Take in what the followed game has gained. A watcher who is at its end stays there."""
        before, follower = self._match, self._follower
        if follower is None:
            return
        follower.catch_up()
        match = follower.reading.match
        if match is before and not follower.is_done:
            return
        was_at_end, self._fault = self.frame == self.history.last, follower.reading.fault
        if match.undos != before.undos:
            self.history = self._load(match, self.history.view.seat)
        else:
            self._match = match
            for history in self._histories:
                history.view.match = match
                for step in match.timeline.steps(before.timeline.turns):
                    history.add(step)
        self.turn = match.timeline.turns if was_at_end else min(self.turn, match.timeline.turns)
        self._follower = None if follower.is_done else follower
        self.redraw()

    def press(self, key: str) -> None:
        history, frame, key = self.history, self.frame, _SAME_KEYS.get(key, key)
        number, last = history.numbers[frame], history.numbers[-1]
        leap = max(last // 20, 2)
        goals = {"left": number - 1, "right": number + 1, "up": number - leap, "down": number + leap}
        goals |= {"home": 0, "end": last, "n": history.numbers[history.next_happening(frame)]}
        goals["p"] = history.numbers[history.previous_happening(history.frame_numbered(number - 1) + 1)]
        if key in goals:
            self._pause()
            self.seek(goals[key])
        elif key == "space":
            self._pause() if self.is_playing else self._play(from_start=frame == history.last)
        elif key in ("+", "-"):
            self._change_speed(-1 if key == "-" else 1)
        elif key == "g":
            self._pause()
            self.ask(f"Go to {history.view.unit.lower()} (0 to {last}): ", self._go_to)
        elif key == "v":
            self.history = self._histories[(self._histories.index(history) + 1) % len(self._histories)]
            self.camera.panned_to, self.camera.follows_rival = None, False  # each view has its own places
        elif key == "t":
            self._take_over()
        elif key == "?":
            self._pause()
            self.show_help()
        elif key in ("q", "escape", "ctrl+d"):
            self.exit()
        else:
            self.move_camera(key)

    def key_hints(self) -> Sequence[KeyHint]:
        return (("space", "pause" if self.is_playing else "play "), *_KEY_HINTS)

    def help_lines(self) -> list[Line]:
        return table(_HELP)

    def redraw(self) -> None:
        happening = self.history.happening(self.frame)
        self.query_one("#side").border_title = Text(f"{MARK} {printable(happening)}") if happening else ""
        super().redraw()

    def status_line(self, width: int) -> Line:
        history = self.history
        number, last = history.numbers[self.frame], history.numbers[-1]
        where = f"{history.view.unit} {number:{len(str(last))}} of {last} "
        is_live = self._follower and self.frame == history.last
        pace = "      following" if is_live else f" {'playing' if self.is_playing else ' paused'} {self.speed:4}/s"
        return Span(where), *time_line(history, self.frame, width - len(where + pace)), Span(pace)

    def log_lines(self, length: int) -> list[Line]:
        lines = self.history.log(self.frame, length, is_numbered=True)
        if self.frame < self.history.last:
            return lines
        if self._fault and self.history.view.seat is None:
            return lines + [toned(line, Tone.DANGER) for line in str(self._fault).split("\n")]
        view = self.history.view
        return lines + (view.undos_after(self._match.timeline.turns) if self._follower else view.closing())

    def _load(self, match: Match, seat: int | None) -> FrameHistory:
        """Draw every view of a match, and give the seat's."""
        views = views_of(match)
        if all(view.seat != seat for view in views):
            views.append(View(match, seat))
        self._match, self._histories = match, histories_of(views)
        return next(history for history in self._histories if history.view.seat == seat)

    def _play(self, from_start: bool = False) -> None:
        if from_start:
            self.seek(0)
        self._timer = self.set_interval(1 / min(self.speed, REDRAWS_A_SECOND), self._advance)

    def _pause(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _advance(self) -> None:
        if self.is_playing:  # a tick may have been on its way when the timer stopped
            goal = self.history.numbers[self.frame] + max(self.speed // REDRAWS_A_SECOND, 1)
            if goal >= self.history.numbers[-1]:
                self._pause()
            self.seek(goal)

    def _change_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]
        if self.is_playing:
            self._pause()
            self._play()

    def _go_to(self, typed: str) -> None:
        number, last = typed.strip().replace(",", ""), self.history.numbers[-1]
        if number.isdecimal() and int(number) <= last:
            self.seek(int(number))
        else:
            self.notice = f"There is no {self.history.view.unit.lower()} {typed.strip()}; choose 0 to {last}."

    def _take_over(self) -> None:
        self._pause()
        if self._match.timeline.state_at(self.turn).outcome:
            self.notice = "The game ended here. Step back, then take over."
        else:
            self.exit(self.turn)
