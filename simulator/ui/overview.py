"""A whole drawing, made as small as it must be to fit."""

from collections import Counter, defaultdict
from functools import lru_cache
from math import ceil

from simulator.core.frames import BLANK, CELL_WIDTH, SOLID, Line, Place, Span, Tone
from simulator.ui.frame_history import Extent, FrameHistory
from simulator.ui.printer import Printer, flowed

LEAST_HEIGHT = 17
SHADES = " ░▒▓█"


def overview(history: FrameHistory, frame: int, height: int, width: int) -> list[Line]:
    """In at most `height` lines of `width` characters."""
    extent = history.extent(frame)
    if fits(extent, height, width):
        return history.drawing(frame, extent)
    scale = ceil(len(extent.rows) / max(height, 1)), ceil(len(extent.columns) / max(width, 1))
    if scale == (1, 1):
        return [tuple(Span(text[0], tone) for text, tone in row) for row in history.drawing(frame, extent)]
    blocks, changed = _first_blocks(history, extent, scale), defaultdict[Place, Counter[Span]](Counter)
    for place, cell in history.changed_cells(frame):
        changes = changed[_block_of(place, extent, scale)]
        changes[cell] += 1
        changes[history.first_cells.get(place, BLANK)] -= 1
    ranks = {cell: rank for rank, (cell, _) in enumerate(history.view.picture.legend)}

    def summary(row: int, column: int) -> Span:
        cells = blocks.get((row, column), Counter()) + changed.get((row, column), Counter())
        del cells[BLANK]
        if known := cells.keys() & ranks.keys():
            text, tone = min(known, key=ranks.__getitem__)
            return Span(text[0], tone)
        solid = sum(count for cell, count in cells.items() if cell.text == SOLID)
        if not solid:
            return Span("·" if cells else " ", Tone.FAINT)
        if scale == (2, 1) and solid == 1:
            top = Extent(extent.rows[2 * row : 2 * row + 1], extent.columns[column : column + 1])
            return Span("▀" if history.drawing(frame, top)[0][0].text == SOLID else "▄", Tone.WALL)
        return Span(SHADES[max((len(SHADES) - 1) * solid // cells.total(), 1)], Tone.WALL)

    rows, columns = (range(ceil(len(span) / side)) for span, side in zip(extent, scale, strict=True))
    return [tuple(summary(row, column) for column in columns) for row in rows]


def print_map(printer: Printer, history: FrameHistory, spare_lines: int) -> None:
    """The last frame and its legend, leaving some of the terminal's lines for what comes with them."""
    legend = flowed(history.legend(history.last), printer.width)
    height = max(printer.height - spare_lines - len(legend), LEAST_HEIGHT)
    printer.for_maps().lines([*overview(history, history.last, height, printer.width), *legend])


def fits(extent: Extent, height: int, width: int) -> bool:
    return len(extent.rows) <= height and len(extent.columns) * CELL_WIDTH <= width


@lru_cache(1)  # on a large map this is most of the work, and the same for every frame
def _first_blocks(history: FrameHistory, extent: Extent, scale: Place) -> dict[Place, Counter[Span]]:
    """The first frame's cells, counted in the blocks that each become one character."""
    blocks = defaultdict[Place, Counter[Span]](Counter)
    for place, cell in history.first_cells.items():
        blocks[_block_of(place, extent, scale)][cell] += 1
    return blocks


def _block_of(place: Place, extent: Extent, scale: Place) -> Place:
    return (place[0] - extent.rows.start) // scale[0], (place[1] - extent.columns.start) // scale[1]
