"""`play --screen`: single keys for commands, beside a map of only what the human's replies have revealed."""

import asyncio
from collections.abc import Callable, Iterator, Sequence

from textual import events

from simulator.core.errors import InputError
from simulator.core.frames import Control, Line, Tone, toned
from simulator.core.game import HUMAN
from simulator.core.timeline import Step
from simulator.match.match import Match
from simulator.match.session import Session
from simulator.match.views import USUAL_SPEED, View
from simulator.ui.camera import Camera
from simulator.ui.end_screen import Choice, Menu, comparison, menu_hints
from simulator.ui.frame_history import history_of
from simulator.ui.game_app import GameApp
from simulator.ui.keyboard import UNDO, UNDO_MEANING
from simulator.ui.printer import KeyHint, table
from simulator.ui.terminal_keyboard import TerminalKeyboard
from simulator.ui.theme import Theme

_LEAVING_KEYS = ("q", "ctrl+d")
_OWN_CONTROLS = (
    Control(UNDO, UNDO_MEANING, {"u": UNDO}, ("u", UNDO)),
    Control("", "Type any command.", reminder=(":", "type")),
    Control("", "Show this.", reminder=("?", "help")),
    Control("", "Leave, and come back later.", reminder=("q", "save and leave")),
)


class GameScreen(GameApp[Choice]):
    """Its result is what the player chose from the menu that `menu_for` gives at the end."""

    def __init__(self, session: Session, theme: Theme, menu_for: Callable[[Match], Menu] = lambda match: {}) -> None:
        self._known = history_of(View(session.match, HUMAN))
        super().__init__(self._known, theme)
        self.waiting: asyncio.Queue[events.Key] = asyncio.Queue()  # keys pressed while the bot thinks
        self.compared: str | None = None  # the human's turns beside the shortest win, once the game is over
        self._session = session
        self._keyboard = TerminalKeyboard(session, self)
        self._controls = (*self.history.view.picture.controls, *_OWN_CONTROLS)
        self._commands = {key: command for control in self._controls for key, command in control.keys.items()}
        self._menu_for = menu_for
        self._menu: Menu = {}
        self._first_key = ""
        self._has_stopped = False

    def on_mount(self) -> None:
        self.run_worker(self._play())

    def receive(self, event: events.Key) -> None:
        if self._session.has_keyboard:
            self.waiting.put_nowait(event)
        else:
            super().receive(event)

    def press(self, key: str) -> None:
        keys, self._first_key = f"{self._first_key} {key.lower()}".strip(), ""
        self.log_pane.rewind()
        if keys in self._menu:
            self.exit(Choice(keys))
        elif self._has_stopped or not self._session.has_keyboard:
            self.exit() if keys in (*_LEAVING_KEYS, "enter", "escape") else self.move_camera(keys)
        elif keys in _LEAVING_KEYS and keys not in self._commands:
            self.exit()
        elif self._keyboard.unconfirmed:
            self._keyboard.handle(keys)
        elif keys in self._commands:
            self._keyboard.handle(self._commands[keys])
        elif keys in (":", "enter"):
            self.ask("> ", self._keyboard.handle)
        elif any(known.startswith(f"{keys} ") for known in self._commands):
            self._first_key, self.notice = keys, "Which way?"
        elif keys == "?":
            self.show_help()
        else:
            self.move_camera(keys)

    def key_hints(self) -> Sequence[KeyHint]:
        if self._has_stopped or not self._session.has_keyboard:
            return menu_hints(self._menu)
        if self._keyboard.unconfirmed:
            return [("y", self._keyboard.unconfirmed), ("n", "play on"), ("q", "save and leave")]
        return [control.reminder for control in self._controls if control.reminder]

    def status_line(self, width: int) -> Line:
        if not self._has_stopped:
            return ()
        return self.history.view.closing()[-1] if self._session.match.is_over else toned("A script has run out.")

    def log_lines(self, length: int) -> list[Line]:
        """After the end the map is revealed, but the log stays the human's."""
        known, compared = self._known, [toned(self.compared, Tone.NARRATIVE)] if self.compared else []
        return [toned(known.view.introduction, Tone.NARRATIVE), (), *known.log(known.last, length), *compared]

    def help_lines(self) -> list[Line]:
        keys = [(each.reminder[0] if each.reminder else f":{each.typed}", each.meaning) for each in self._controls]
        return [*table(keys), (), *map(toned, self._known.view.picture.advice)]

    def show_turn(self, step: Step) -> None:
        self._known.view.match = self._session.match
        self._known.add(step)
        self.camera.panned_to = None

    def show_undo(self, message: str) -> None:
        self.history = self._known = history_of(View(self._session.match, HUMAN))
        self.notice = message

    def show_hint(self, message: str) -> None:
        self.notice = message

    def show_map(self) -> None:
        self.camera.shows_whole = True

    def show_recap(self) -> None:
        self.notice = "Nothing has changed since the last reply."

    async def _play(self) -> None:
        try:
            await self._let_players_move()
            while self._session.has_keyboard:
                super().receive(await self.waiting.get())
                if self._keyboard.has_left:
                    self.exit()
                await self._let_players_move()
                self.waiting.task_done()
        except InputError as error:
            self.fail(error)

    async def _let_players_move(self) -> None:
        if self._has_stopped:
            return
        steps = self._session.run()
        while not self._session.waits_for_keyboard and (step := await self._next_of(steps)):
            self.show_turn(step)
            self.redraw()
            if step.seat == HUMAN:  # a program's, slowed down to be watched
                await asyncio.sleep(1 / USUAL_SPEED)
        if not self._session.waits_for_keyboard:
            self._stop()

    async def _next_of(self, steps: Iterator[Step]) -> Step | None:
        """On a thread, since somebody else's program may think for long."""
        try:
            return await asyncio.to_thread(next, steps, None)
        except asyncio.CancelledError:
            self._session.abandon()
            raise

    def _stop(self) -> None:
        match, self._has_stopped = self._session.match, True
        if match.is_over:
            self.history, self.camera = history_of(View(match, None)), Camera(shows_whole=True)
            self.compared = comparison(match)
            self._menu = self._menu_for(match) if self._session.has_keyboard else {}
        self.redraw()
