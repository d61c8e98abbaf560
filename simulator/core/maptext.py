"""What the map files of grid games share: a few header lines above rows of characters."""

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

from simulator.core.errors import InputError, quoted
from simulator.core.grid import Position
from simulator.core.limits import NAME_LENGTH
from simulator.core.text import split_lines

LARGEST_NUMBER = 999_999_999


@frozen
class Line:
    number: int
    text: str

    def value_of(self, key: str) -> str | None:
        """What follows `key`, as in `win 2`, `Win: 2` and `win2`, or None if this is another kind of line."""
        found = re.fullmatch(rf"\s*{key}(?![^\W\d])\s*[:=]?\s*(.*)", self.text, re.IGNORECASE)
        return found[1] if found else None


def filled_lines(text: str, most: int) -> list[Line]:
    """The lines that are not blank, without white space at their ends. More than `most` rows are refused."""
    lines = []
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            lines.append(Line(number, line.rstrip()))
            if len(lines) > most + 2:
                raise InputError(f"the map has more than the limit of {most} rows", number)
    return lines


def take_header(lines: list[Line], keys: Sequence[str]) -> dict[str, Line]:
    """Remove the header's lines from `lines`, and give their values by key."""
    header: dict[str, Line] = {}
    while lines:
        line = lines[0]
        found = [(key, value) for key in keys if (value := line.value_of(key)) is not None]
        if not found:
            break
        key, value = found[0]
        if key in header:
            raise InputError(f"two {key} lines", line.number)
        header[key] = Line(line.number, value)
        del lines[0]
    return header


def map_name(header: dict[str, Line]) -> str:
    return " ".join(header["name"].text.split())[:NAME_LENGTH] if "name" in header else ""


def whole_number(key: str, line: Line) -> int:
    if not re.fullmatch("[0-9]+", line.text):
        raise InputError(f"{key} is no whole number: {quoted(line.text)}", line.number)
    digits = line.text.lstrip("0") or "0"
    if len(digits) > len(str(LARGEST_NUMBER)):
        raise InputError(f"{key} is over the limit of {LARGEST_NUMBER:,}", line.number)
    return int(digits)


def check_grid(rows: Sequence[str], alphabet: str, most: int, first_line: int | None = None) -> None:
    """Refuse no grid, one past the size limit, and any character outside `alphabet`."""
    if not any(rows):
        raise InputError("no grid")
    width = max(map(len, rows))
    if len(rows) > most or width > most:
        raise InputError(f"the map is {width} wide and {len(rows)} high; the limit is {most} by {most}")
    stranger = re.compile(f"[^{re.escape(alphabet)}]")
    for index, row in enumerate(rows):
        if found := stranger.search(row):
            code = "" if found[0].isascii() else f" (U+{ord(found[0]):04X})"  # it may be invisible
            cause = f"unknown character {quoted(found[0])}{code}; a map is drawn with {' '.join(alphabet.split()[0])}"
            raise InputError(cause, first_line and first_line + index, first_line and found.start() + 1)


@frozen
class Grid:
    """A map's rows, and where they stand in its file."""

    rows: tuple[str, ...]
    first_line: int

    @classmethod
    def read(cls, lines: Sequence[Line], alphabet: str, most: int) -> Grid:
        if not lines:
            raise InputError("no grid")
        to_upper_case = str.maketrans(alphabet.lower(), alphabet)
        rows = [""] * (lines[-1].number - lines[0].number + 1)
        for line in lines:
            rows[line.number - lines[0].number] = line.text.translate(to_upper_case)
        check_grid(rows, alphabet, most, lines[0].number)
        if "" in rows:
            raise InputError(
                "a blank line splits the grid; delete it or draw the row", lines[0].number + rows.index("")
            )
        return cls(tuple(rows), lines[0].number)

    def fault(self, cause: str, at: Position) -> InputError:
        return InputError(cause, self.first_line + at.row, at.column + 1)

    def at_most_one(self, char: str) -> Position | None:
        found = positions_of(char, self.rows)
        first = next(found, None)
        if second := next(found, None):
            raise self.fault(f"two {char}; a map may have only one", second)
        return first


def positions_of(char: str, rows: Sequence[str]) -> Iterator[Position]:
    for row, text in enumerate(rows):
        for found in re.finditer(re.escape(char), text):
            yield Position(row, found.start())
