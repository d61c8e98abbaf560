"""The widgets of the full-screen apps. Each asks for its lines anew, for whatever size it has."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.message import Message
from textual.widget import Widget

from simulator.core.frames import Line, Span
from simulator.ui.printer import merged
from simulator.ui.theme import Theme

WHEEL_LINES = 3


def styled(lines: Iterable[Line], theme: Theme) -> Text:
    """Text made this way is never read as markup."""
    return Text("\n").join(Text.assemble(*((text, theme[tone]) for text, tone in merged(line))) for line in lines)


class MapPane(Widget):
    """A drawing in the middle of the pane. `draw` takes the height and the width that there is room for."""

    class Resized(Message):
        pass

    def __init__(self, draw: Callable[[int, int], list[Line]], theme: Theme) -> None:
        super().__init__(id="map")
        self._draw = draw
        self._tones = theme

    @property
    def room(self) -> tuple[int, int]:
        return max(self.size.height, 1), max(self.size.width, 1)

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def render(self) -> Text:
        height, width = self.room
        rows = self._draw(height, width)
        margin = Span(" " * ((width - sum(len(cell.text) for cell in rows[0])) // 2))
        return styled([()] * ((height - len(rows)) // 2) + [(margin, *row) for row in rows], self._tones)


class TextPane(Widget):
    """Wrapped lines that scroll. `lines` is told how many are needed, so that a long log is never read whole."""

    def __init__(self, lines: Callable[[int], list[Line]], theme: Theme, id: str, starts_at_end: bool) -> None:
        super().__init__(id=id)
        self._lines = lines
        self._tones = theme
        self._starts_at_end = starts_at_end
        self._scrolled = 0  # lines away from where it starts

    def rewind(self) -> None:
        self._scrolled = 0

    def turn_page(self, pages: int) -> None:
        self._move(pages * max(self.size.height - 1, 1))

    def on_mouse_scroll_up(self) -> None:
        self._move(-WHEEL_LINES)

    def on_mouse_scroll_down(self) -> None:
        self._move(WHEEL_LINES)

    def render(self) -> Text:
        height, width = max(self.size.height, 1), max(self.size.width, 1)
        needed = height + self._scrolled
        lines = self._lines(needed)[-needed:] if self._starts_at_end else self._lines(needed)
        wrapped = styled(lines, self._tones).wrap(self.app.console, width)
        hidden = max(len(wrapped) - height, 0)
        self._scrolled = min(self._scrolled, hidden)
        top = hidden - self._scrolled if self._starts_at_end else self._scrolled
        for line in wrapped:
            line.rstrip()
        return Text("\n").join(wrapped[top : top + height])

    def _move(self, lines_down: int) -> None:
        self._scrolled = max(self._scrolled + (-lines_down if self._starts_at_end else lines_down), 0)
        self.refresh()
