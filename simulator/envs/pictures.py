"""The game's own picture of the whole truth, as pixels."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
lazy from PIL import Image, ImageDraw

from simulator.core.frames import BLANK, Place, Span, Tone, picture_of
from simulator.envs.options import EnvOptions
from simulator.match.match import Match

Pixels = NDArray[np.uint8]

CELL_PIXELS, LONGEST_SIDE = 24, 2000
BACKGROUND = "#12151b"
COLOURS = {
    **dict.fromkeys((Tone.INPUT, Tone.PATH, Tone.HUMAN), "#56d4dd"),
    **dict.fromkeys((Tone.LIGHT, Tone.GOLD), "#f0c351"),
    **dict.fromkeys((Tone.DANGER, Tone.BOT), "#ff7b72"),
    **dict.fromkeys((Tone.FAINT, Tone.WALL), "#4d5666"),
    Tone.WATER: "#75aaff",
    Tone.EXIT: "#5fd37a",
}
# The characters of a ruled grid that reach a cell's north, south, east and west edge.
_RULES = {(0.5, 0): "│└┴┘├┼┤", (0.5, 1): "│┌┬┐├┼┤", (1, 0.5): "─┌┬└┴├┼", (0, 0.5): "─┬┐┴┘┼┤"}
_DOTS = {"·": 0.06, "•": 0.14}  # their radii


class Renderer:
    """Every picture has the size of the largest map, since a video's frames must be alike."""

    def __init__(self, options: EnvOptions) -> None:
        self._options = options

    def picture(self, match: Match) -> Pixels:
        timeline = match.timeline
        truth = picture_of(match.game).truth(timeline.setup)
        cells = dict(truth.draw(timeline.state_at(0)).cells)
        for step in timeline.steps():
            cells |= truth.draw(step.after).cells
        rows, columns = self._size
        side = min(CELL_PIXELS, LONGEST_SIDE // max(rows, columns) // 2 * 2)  # video codecs want even sides
        pixels = np.tile(_drawn(BLANK, side), (rows, columns, 1))
        for (row, column), cell in cells.items():
            pixels[row * side : (row + 1) * side, column * side : (column + 1) * side] = _drawn(cell, side)
        return pixels

    @cached_property
    def _size(self) -> Place:
        game = self._options.game
        setups = [game.draw_setup(map, 0, False) for map in self._options.maps]
        places = [place for setup in setups for place in picture_of(game).truth(setup).draw(game.start(setup)).cells]
        return 1 + max(row for row, _ in places), 1 + max(column for _, column in places)


@cache
def _drawn(cell: Span, side: int) -> Pixels:
    char, colour, middle = cell.text[0], COLOURS.get(cell.tone, "#e3e6eb"), side / 2
    image = Image.new("RGB", (side, side), colour if char == "█" else BACKGROUND)
    pen = ImageDraw.Draw(image)
    if ends := [end for end, chars in _RULES.items() if char in chars]:
        for across, down in ends:
            pen.line((middle, middle, across * side, down * side), colour, 2)
    elif char in _DOTS:
        pen.circle((middle, middle), _DOTS[char] * side, colour)
    elif char not in " █":
        pen.rounded_rectangle((1, 1, side - 2, side - 2), side // 5, colour)
        pen.text((middle, middle), char, BACKGROUND, anchor="mm", font_size=side * 0.75)
    return np.asarray(image)
