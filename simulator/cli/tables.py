"""Rich's tables and wrapping, as lines of 80 columns that can be counted before they are printed."""

import io
from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from simulator.core.text import printable

WIDTH = 80


def paragraph(text: str, indent: int = 0, style: str = "") -> list[str]:
    return _lines(Text(printable(text), style, overflow="fold"), indent)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], alignments: str, indent: int = 2) -> list[str]:
    """`alignments` has `<` for each column of text, which may wrap, and `>` for each of figures, which may not."""
    grid = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for heading, alignment in zip(headings, alignments, strict=True):
        is_text = alignment == "<"
        grid.add_column(heading, justify="left" if is_text else "right", no_wrap=not is_text, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    return _lines(grid, indent)


def _lines(renderable: RenderableType, indent: int) -> list[str]:
    """They always have their colours, which `click.echo` takes out where they do not belong."""
    console = Console(file=io.StringIO(), width=WIDTH, height=1, legacy_windows=False, markup=False, emoji=False)
    lines = []
    for segments in console.render_lines(Padding.indent(renderable, indent), pad=False):
        while segments and not segments[-1].text.strip():
            segments.pop()
        texts = [each.text.rstrip() if each is segments[-1] else each.text for each in segments]
        lines.append(
            "".join(each.style.render(text) if each.style else text for each, text in zip(segments, texts, strict=True))
        )
    return lines
