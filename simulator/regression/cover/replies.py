"""Plain statements about the lines of a reply."""

import re
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from simulator.regression.cover.behaviours import NOTHING, PICTURE
from simulator.regression.cover.facts import amount, magnitude
from simulator.regression.cover.terrain import tile_name


class Wording(NamedTuple):
    answer: str  # the first line, with N for each number
    content: frozenset[str]  # its lines, or the cells of a picture
    details: frozenset[str]  # the order of its lines, and the size of its numbers


@lru_cache(1 << 14)
def wording_of(lines: tuple[str, ...]) -> Wording:
    if len(lines) > 1 and len({len(line) for line in lines}) == 1 and not any(" " in line for line in lines):
        cells = [
            f"showing {tile_name(char)} in row {row}, column {column}"
            for row, line in enumerate(lines)
            for column, char in enumerate(line)
        ]
        return Wording(PICTURE, frozenset(cells), frozenset())
    shapes = [re.sub("[0-9]+", "N", line) for line in lines]
    runs = [(shape, len(list(same))) for shape, same in groupby(shapes)]
    content = [f'saying "{shape}"' + f" {amount(count)} times" * (count > 1) for shape, count in runs]
    details = [f'saying "{second}" right after "{first}"' for first, second in pairwise(shapes)]
    for shape, line in zip(shapes, lines, strict=True):
        for place, number in enumerate(re.findall("[0-9]+", line), 1):
            details.append(f'with {magnitude(int(number[:18]))} as number {place} of "{shape}"')
    return Wording(shapes[0] if shapes else NOTHING, frozenset(content), frozenset(details))
