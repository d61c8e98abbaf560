"""Toned lines, printed on a terminal."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from simulator.core.frames import Line, Span, Tone
from simulator.core.text import printable
from simulator.ui.theme import Theme, for_maps

PARAGRAPH_WIDTH = 80

KeyHint = tuple[str, str]  # what to press or type, and what that does


def merged(line: Line) -> Iterator[Span]:
    """One span for each stretch of one tone, safe to put on a terminal."""
    for tone, spans in groupby(line, key=lambda span: span.tone):
        yield Span(printable("".join(span.text for span in spans)), tone)


def flowed(parts: Iterable[Line], width: int) -> list[Line]:
    """Side by side, on as many lines as they need. No part is broken."""
    lines: list[Line] = [()]
    for part in parts:
        joined = (*lines[-1], Span("  "), *part) if lines[-1] else part
        if lines[-1] and sum(len(span.text) for span in joined) > width:
            lines.append(part)
        else:
            lines[-1] = joined
    return lines


def key_lines(hints: Iterable[KeyHint], width: int) -> list[Line]:
    return flowed(((Span(keys, Tone.INPUT), Span(f" {meaning}")) for keys, meaning in hints), width)


def table(hints: Sequence[KeyHint]) -> list[Line]:
    width = max(len(keys) for keys, _ in hints)
    return [(Span(f"  {keys:{width}}  ", Tone.INPUT), Span(meaning)) for keys, meaning in hints]


class Printer:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme

    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns

    @property
    def height(self) -> int:
        return shutil.get_terminal_size().lines

    def codes(self, tone: Tone) -> tuple[str, str]:
        """The escape codes that switch a tone on and off."""
        on, _, off = self._theme[tone].render("\0").partition("\0")
        return on, off

    def for_maps(self) -> Printer:
        return Printer(for_maps(self._theme))

    def lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            print("".join(self._theme[tone].render(text) for text, tone in merged(line)), flush=True)

    def paragraph(self, text: str, tone: Tone) -> None:
        self.lines((Span(part, tone),) for part in textwrap.wrap(text, min(self.width, PARAGRAPH_WIDTH)))
