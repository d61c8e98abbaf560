"""`play --screen`: single keys for commands, beside a map of only what the human's replies have revealed."""

import asyncio
from collections.abc import Iterator, Sequence

from rich.text import Text

from simulator.core.errors import InputError
from simulator.core.frames import Control, Line, Span, Tone, toned
from simulator.core.game import HUMAN
from simulator.core.timeline import Step
from simulator.match.session import Session
from simulator.match.views import USUAL_SPEED, View
from simulator.ui.frame_history import histories_of
from simulator.ui.game_app import GameApp, KeyHint
from simulator.ui.keyboard import UNDO, UNDO_MEANING, handle_line
from simulator.ui.theme import Theme

_LEAVE = ("q", "save and leave")
_LEAVING_KEYS = ("q", "ctrl+d")
_OWN_CONTROLS = (
    Control(UNDO, UNDO_MEANING, {"u": UNDO}, ("u", UNDO)),
    Control("", "Type any command.", reminder=(":", "type")),
    Control("", "Show this.", reminder=("?", "help")),
    Control("", "Leave. The game is saved.", reminder=_LEAVE),
)


class GameScreen(GameApp[None]):
    def __init__(self, session: Session, theme: Theme) -> None:
        (self._known,) = histories_of([View(session.match, HUMAN)])
        super().__init__(self._known, theme)
        self.waiting: asyncio.Queue[str | None] = asyncio.Queue()  # typed lines; None is the wish to leave
        self._session = session
        self._controls = (*self.history.view.picture.controls, *_OWN_CONTROLS)
        self._commands = {key: command for control in self._controls for key, command in control.keys.items()}
        self._first_key = ""
        self._shows_help = False
        self._has_stopped = False

    def on_mount(self) -> None:
        self.run_worker(self._play())

    def press(self, key: str) -> None:
        keys, self._first_key = f"{self._first_key} {key.lower()}".strip(), ""
        asks_for_help, self._shows_help = keys == "?" and not self._shows_help, False
        if self._has_stopped or not self._session.has_keyboard:
            if key in (*_LEAVING_KEYS, "enter", "escape"):
                self.exit()
        elif keys in self._commands:
            self.waiting.put_nowait(self._commands[keys])
        elif keys in _LEAVING_KEYS:
            self.waiting.put_nowait(None)
        elif keys in (":", "enter"):
            self.ask("> ", self.waiting.put_nowait)
        elif any(known.startswith(f"{keys} ") for known in self._commands):
            self._first_key, self.notice = keys, "Which way?"
        elif asks_for_help:
            self.show_help()

    def key_hints(self) -> Sequence[KeyHint]:
        if self._has_stopped or not self._session.has_keyboard:
            return [("q", "leave")]
        return [control.reminder for control in self._controls if control.reminder]

    def status_line(self, width: int) -> Line:
        if not self._has_stopped:
            return ()
        return self.history.view.closing()[0] if self._session.match.is_over else toned("A script has run out.")

    def log_lines(self, length: int) -> list[Line]:
        """After the end the map is revealed, but the log stays the human's."""
        history = self._known
        return [toned(history.view.picture.introduction, Tone.NARRATIVE), (), *history.log(history.last, length)]

    def draw_map(self, height: int, width: int) -> Text:
        if not self._shows_help:
            return super().draw_map(height, width)
        lines: list[Line] = []
        for control in self._controls:
            keys = control.reminder[0] if control.reminder else f":{control.typed}"
            lines.append((Span(f" {keys:7}", Tone.INPUT), Span(control.meaning)))
        return self.text(lines)

    def show_turn(self, step: Step) -> None:
        self._known.view.match = self._session.match
        self._known.add(step)

    def show_help(self) -> None:
        self._shows_help = True

    def show_undo(self, message: str) -> None:
        self.history = self._known = histories_of([View(self._session.match, HUMAN)])[0]
        self.notice = message

    def show_hint(self, message: str) -> None:
        self.notice = message

    async def _play(self) -> None:
        try:
            await self._let_players_move()
            while self._session.waits_for_keyboard:
                if (line := await self.waiting.get()) is None:
                    self.exit()
                    return
                self.notice = ""
                handle_line(self._session, line, self)
                self.redraw()
                await self._let_players_move()
                self.waiting.task_done()
        except InputError as error:
            self.fail(error)
        else:
            self._stop()

    async def _let_players_move(self) -> None:
        steps = self._session.run()
        while step := await self._next_of(steps):
            self.show_turn(step)
            self.redraw()
            if step.seat == HUMAN:  # a program's, slowed down to be watched
                await asyncio.sleep(1 / USUAL_SPEED)

    async def _next_of(self, steps: Iterator[Step]) -> Step | None:
        """On a thread, since somebody else's program may think for long."""
        try:
            return await asyncio.to_thread(next, steps, None)
        except asyncio.CancelledError:
            self._session.abandon()
            raise

    def _stop(self) -> None:
        self._has_stopped = True
        if self._session.match.is_over:
            (self.history,) = histories_of([View(self._session.match, None)])
        self.redraw()
        while not self.waiting.empty():  # keys that were pressed before the end was seen
            if self.waiting.get_nowait() is None:
                self.exit()
            self.waiting.task_done()
