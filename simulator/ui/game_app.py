"""What the full screen and the viewer share: a map and a log side by side, a few lines below, and a prompt."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from simulator.core import limits
from simulator.core.frames import Line, Span, Tone, toned
from simulator.core.game import HUMAN, SEATS
from simulator.core.interrupts import interrupts_diverted
from simulator.ui.camera import Camera
from simulator.ui.frame_history import FrameHistory
from simulator.ui.overview import fits
from simulator.ui.panes import MapPane, TextPane, styled
from simulator.ui.printer import KeyHint, flowed, key_lines
from simulator.ui.theme import Theme, for_maps

PAN_KEYS = {"shift+up": (-1, 0), "shift+down": (1, 0), "shift+left": (0, -1), "shift+right": (0, 1)}


class GameApp[Result](App[Result]):
    """The base of both full-screen apps. It handles keys strictly in order, however quickly they are typed."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    PAN_HINT: ClassVar[str] = "shift+←↑↓→"
    CSS: ClassVar[str] = """
    Screen { background: ansi_default; color: ansi_default; overflow: hidden; }
    #title { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    #title, #legend, #status, #keys { padding: 0 1; }
    #map, #side, #help {
        height: 100%; border: round ansi_bright_black;
        border-title-color: ansi_default; border-subtitle-color: ansi_default;
    }
    #map { width: 1fr; }
    #side { width: 43%; max-width: 84; padding: 0 1; }
    #help { display: none; padding: 0 1; }
    .helping #help { display: block; }
    .helping #map, .helping #side, .helping #legend { display: none; }
    #facts { max-height: 50%; }
    #log { height: 1fr; }
    """

    def __init__(self, history: FrameHistory, theme: Theme) -> None:
        super().__init__(ansi_color=True)
        self.history = history
        self.camera = Camera()
        self.notice = ""  # stays until the next key
        self.map_pane = MapPane(lambda *size: self.camera.draw(self.history, self.frame, *size), for_maps(theme))
        self.log_pane = TextPane(self.log_lines, theme, "log", starts_at_end=True)
        self.help_pane = TextPane(lambda length: self.help_lines(), theme, "help", starts_at_end=False)
        self._tones = theme
        self._prompt: tuple[str, Callable[[str], None]] | None = None
        self._typed = ""
        self._failure: BaseException | None = None

    def run_or_raise(self) -> Result | None:
        """Run, and raise Ctrl-C or an error only once the terminal is as it was."""
        with interrupts_diverted(self._exit_on_interrupt):
            result = self.run()  # with the mouse, or terminals would send the wheel as arrow keys, which play
        if self._failure:
            raise self._failure
        if self.return_code:  # Textual has printed the crash
            raise SystemExit(self.return_code)
        return result

    def fail(self, failure: BaseException) -> None:
        self._failure = failure
        self.exit()

    @property
    def frame(self) -> int:
        return self.history.last

    @abstractmethod
    def press(self, key: str) -> None:
        """`key` is a printable character, or else Textual's name for the key."""

    @abstractmethod
    def key_hints(self) -> Sequence[KeyHint]: ...

    @abstractmethod
    def status_line(self, width: int) -> Line: ...

    @abstractmethod
    def log_lines(self, length: int) -> list[Line]:
        """At least the last `length`, if there are so many."""

    @abstractmethod
    def help_lines(self) -> list[Line]: ...

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal():
            yield self.map_pane
            with Vertical(id="side"):
                yield Static(id="facts")
                yield self.log_pane
            yield self.help_pane
        yield Static(id="legend")
        yield Static(id="status")
        yield Static(id="keys")

    def on_map_pane_resized(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    def on_mount(self) -> None:
        self.query_one("#side").border_subtitle = self.help_pane.border_subtitle = "pgup pgdn scroll"
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if event.key == "ctrl+c":
            self.fail(KeyboardInterrupt())
        elif event.key in ("pageup", "pagedown"):
            (self.help_pane if self.shows_help else self.log_pane).turn_page(-1 if event.key == "pageup" else 1)
        else:
            self.receive(event)

    def receive(self, event: events.Key) -> None:
        self.notice, showed_help = "", self.shows_help
        self.screen.remove_class("helping")
        if self._prompt:
            self._edit(event, self._prompt[1])
        elif not showed_help:  # the key that closes the help does nothing else
            character = event.character if event.is_printable and event.key != "space" else None
            self.press(character or event.key)
        self.redraw()

    @property
    def shows_help(self) -> bool:
        return self.screen.has_class("helping")

    def show_help(self) -> None:
        self.screen.add_class("helping")
        self.help_pane.rewind()

    def ask(self, question: str, then: Callable[[str], None]) -> None:
        self._prompt, self._typed = (question, then), ""

    def move_camera(self, key: str) -> None:
        """Act on a key that zooms, pans or follows, and ignore any other."""
        camera = self.camera
        if key == "z":
            camera.shows_whole = not camera.shows_whole
        elif key == "f":
            camera.follow_next(self.history.view.match.config.has_bot)
        elif key in PAN_KEYS:
            camera.pan(PAN_KEYS[key], self.history, self.frame, *self.map_pane.room)

    def redraw(self) -> None:
        history, width = self.history, self.size.width - 2
        facts = [toned(fact) for fact in history.facts(self.frame)]
        hints = [("enter", "done"), ("esc", "cancel")] if self._prompt else self.key_hints()
        keys = key_lines([("any key", "back")] if self.shows_help else hints, width)
        texts = {
            "title": [toned(history.view.title, Tone.NARRATIVE)],
            "facts": [*facts, ()] if facts else [],
            "legend": flowed(history.legend(self.frame), width),
            "status": [self._status(width)],
            "keys": keys if len(keys) > 1 else [*keys, toned(" ")],  # so that the map keeps its size
        }
        for name, lines in texts.items():
            theme = for_maps(self._tones) if name == "legend" else self._tones
            self.query_one(f"#{name}", Static).update(styled(lines, theme))
        self._label_map()
        self.query("MapPane, TextPane").refresh()

    def _label_map(self) -> None:
        """A map that does not fit says what it shows, and which keys change that."""
        view, camera, pane = self.history.view, self.camera, self.map_pane
        pane.border_title, pane.border_subtitle = view.name, ""
        if not fits(self.history.extent(self.frame), *pane.room):
            own = view.seat or HUMAN
            seat = SEATS[1 - own if camera.follows_rival and self.history.captions[self.frame].rival else own]
            if not camera.shows_whole and not camera.panned_to:
                pane.border_title = f"{view.name}, at the {seat}"
            pane.border_subtitle = f"z zoom {'in' if camera.shows_whole else 'out'}  f follow  {self.PAN_HINT} pan"

    def _exit_on_interrupt(self) -> None:
        """An exception in the midst of Textual would leave the terminal in its raw state."""
        try:
            asyncio.get_running_loop().call_soon_threadsafe(self.fail, KeyboardInterrupt())
        except RuntimeError:
            raise KeyboardInterrupt from None

    def _status(self, width: int) -> Line:
        if self._prompt:
            return Span(self._prompt[0]), Span(f"{self._typed}█", Tone.INPUT)
        return toned(self.notice, Tone.NARRATIVE) if self.notice else self.status_line(width)

    def _edit(self, event: events.Key, then: Callable[[str], None]) -> None:
        if event.key in ("enter", "escape"):
            self._prompt = None
            if event.key == "enter" and self._typed.strip():
                then(self._typed)
        elif event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.is_printable and len(self._typed) < limits.COMMAND_LENGTH:
            self._typed += event.character or ""
