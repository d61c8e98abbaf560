"""What the full screen and the viewer share: a map and a log side by side, a few lines below, and a prompt."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from simulator.core import limits
from simulator.core.frames import CELL_WIDTH, Line, Span, Tone, toned
from simulator.core.interrupts import interrupts_diverted
from simulator.ui.frame_history import FrameHistory
from simulator.ui.printer import merged
from simulator.ui.theme import Theme

Result = TypeVar("Result")
KeyHint = tuple[str, str]  # keys, and what they do


class Pane(Widget):
    """A widget whose text a function draws, for the height and width that it has."""

    def __init__(self, draw: Callable[[int, int], Text], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw

    def render(self) -> Text:
        return self._draw(max(self.size.height, 1), max(self.size.width, 1))


class GameApp(App[Result]):
    """The base of both full-screen apps. It handles keys strictly in order, however quickly they are typed."""

    ENABLE_COMMAND_PALETTE = False
    CSS: ClassVar[str] = """
    Screen { background: ansi_default; color: ansi_default; overflow: hidden; }
    #title, #legend { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    #title, #legend, #status, #keys { padding: 0 1; }
    #map, #side { height: 100%; border: round ansi_bright_black; border-title-color: ansi_default; }
    #map { width: 1fr; }
    #side { width: 43%; max-width: 84; padding: 0 1; }
    #facts { max-height: 50%; }
    #log { height: 1fr; }
    """

    def __init__(self, history: FrameHistory, theme: Theme) -> None:
        super().__init__(ansi_color=True)
        self.history = history
        self.notice = ""  # stays until the next key
        self._tones = theme
        self._prompt: tuple[str, Callable[[str], None]] | None = None
        self._typed = ""
        self._failure: BaseException | None = None

    def run_or_raise(self) -> Result | None:
        """Run, and raise Ctrl-C or an error only once the terminal is as it was."""
        with interrupts_diverted(self._exit_on_interrupt):
            result = self.run(mouse=False)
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

    def log_lines(self, length: int) -> list[Line]:
        return self.history.log(self.frame, length)

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal():
            yield Pane(self.draw_map, "map")
            with Vertical(id="side"):
                yield Static(id="facts")
                yield Pane(self._draw_log, "log")
        yield Static(id="legend")
        yield Static(id="status")
        yield Static(id="keys")

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    def on_mount(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        self.notice = ""
        if event.key == "ctrl+c":
            self.fail(KeyboardInterrupt())
        elif self._prompt:
            self._edit(event, self._prompt[1])
        else:
            character = event.character if event.is_printable and event.key != "space" else None
            self.press(character or event.key)
        self.redraw()

    def ask(self, question: str, then: Callable[[str], None]) -> None:
        self._prompt, self._typed = (question, then), ""

    def redraw(self) -> None:
        history, width = self.history, self.size.width - 2
        facts = [toned(fact) for fact in history.facts(self.frame)]
        texts = {
            "title": [toned(history.view.title, Tone.NARRATIVE)],
            "facts": [*facts, ()] if facts else [],
            "legend": [history.legend()],
            "status": [self._status(width)],
            "keys": _wrapped([("enter", "done"), ("esc", "cancel")] if self._prompt else self.key_hints(), width),
        }
        for name, lines in texts.items():
            self.query_one(f"#{name}", Static).update(self.text(lines))
        self.query(Pane).refresh()

    def text(self, lines: Iterable[Line]) -> Text:
        """Text made this way is never read as markup."""
        styled = ([(text, self._tones[tone]) for text, tone in merged(line)] for line in lines)
        return Text("\n").join(Text.assemble(*spans) for spans in styled)

    def draw_map(self, height: int, width: int) -> Text:
        rows = self.history.drawing(self.frame, height, max(width // CELL_WIDTH, 1))
        margin = Span(" " * ((width - len(rows[0]) * CELL_WIDTH) // 2))
        return self.text([()] * ((height - len(rows)) // 2) + [(margin, *row) for row in rows])

    def _exit_on_interrupt(self) -> None:
        """An exception in the midst of Textual would leave the terminal in its raw state."""
        try:
            asyncio.get_running_loop().call_soon_threadsafe(self.fail, KeyboardInterrupt())
        except RuntimeError:
            raise KeyboardInterrupt from None

    def _draw_log(self, height: int, width: int) -> Text:
        wrapped = self.text(self.log_lines(height)[-height:]).wrap(self.console, width)
        for line in wrapped:
            line.rstrip()
        return Text("\n").join(wrapped[-height:])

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


def _wrapped(key_hints: Sequence[KeyHint], width: int) -> list[Line]:
    """On two lines at least, so that the map keeps its size, and never parting a key from its word."""
    lines: list[Line] = [()]
    for keys, word in key_hints:
        if sum(len(span.text) for span in lines[-1]) + len(f"{keys} {word}") > width:
            lines.append(())
        lines[-1] += Span(keys, Tone.INPUT), Span(f" {word}  ")
    return lines if len(lines) > 1 else [*lines, toned(" ")]
