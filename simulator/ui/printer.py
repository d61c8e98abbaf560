"""Toned lines, printed on a terminal."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from simulator.core.frames import Line, Span, Tone
from simulator.core.text import printable
from simulator.ui.theme import Theme

PARAGRAPH_WIDTH = 80


def merged(line: Line) -> Iterator[Span]:
    """One span for each stretch of one tone, safe to put on a terminal."""
    for tone, spans in groupby(line, key=lambda span: span.tone):
        yield Span(printable("".join(span.text for span in spans)), tone)


class Printer:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme

    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns

    def codes(self, tone: Tone) -> tuple[str, str]:
        """The escape codes that switch a tone on and off."""
        on, _, off = self._theme[tone].render("\0").partition("\0")
        return on, off

    def lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            print("".join(self._theme[tone].render(text) for text, tone in merged(line)), flush=True)

    def paragraph(self, text: str, tone: Tone) -> None:
        self.lines((Span(part, tone),) for part in textwrap.wrap(text, min(self.width, PARAGRAPH_WIDTH)))
