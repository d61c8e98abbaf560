"""A map as it is drawn under a heat map: its walls, its letters and their key."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

MOST_LETTERS_A_SIDE = 36  # on a larger map a letter is larger than its tile, so that it can still be read


class Backdrop:
    def __init__(self, rows: Sequence[str], meanings: Mapping[str, str]) -> None:
        self.height, self.width = len(rows), max(map(len, rows), default=0)
        self.side = max(self.height, self.width, 1)
        self.letter_size = max(self.side / MOST_LETTERS_A_SIDE, 0.7)
        solid = ((row, run) for row, text in enumerate(rows) for run in re.finditer("[# ]+", text.ljust(self.width)))
        self.walls = "".join(f"M{run.start()} {row}h{len(run[0])}v1h-{len(run[0])}z" for row, run in solid)  # for SVG
        found = [(row, each.start(), each[0]) for row, text in enumerate(rows) for each in re.finditer("[^#. ]", text)]
        counts = Counter(letter for _, _, letter in found)
        self.key = {letter: meaning for letter, meaning in meanings.items() if letter in counts}
        # Where letters would cover each other, the rarest is drawn.
        found.sort(key=lambda each: -counts[each[2]])
        room = max(self.letter_size, 1)
        self.letters = list({(each[0] // room, each[1] // room): each for each in found}.values())
