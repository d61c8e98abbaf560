"""The few types and functions that mean one thing in Python and another in compiled code, with equal results.

Compiled integers are signed 64-bit words. Where one overflows, the interpreter plays that match. Code that means to
wrap around does so through `multiply_add`.
"""

from array import array
from typing import TYPE_CHECKING, Annotated, cast

if TYPE_CHECKING:
    Ints = array[int]
    Longs = array[int]
    Floats = array[float]
else:
    Ints = Annotated[array, "i"]
    Longs = Annotated[array, "q"]
    Floats = Annotated[array, "d"]


def ints(count: int) -> Ints:
    """A buffer of 32-bit zeros."""
    return array("i", [0]) * count


def longs(count: int) -> Longs:
    """A buffer of 64-bit zeros."""
    return array("q", [0]) * count


def floats(count: int) -> Floats:
    """A buffer of zeros that holds floats."""
    return array("d", [0.0]) * count


def section[Buffer: (bytearray, Ints)](buffer: Buffer, start: int, count: int) -> Buffer:
    """Some items of a buffer, sharing its memory. Compiled code checks no index that is plainly below `count`."""
    if start == 0 and count == len(buffer):
        return buffer
    view = memoryview(buffer)
    if not 0 <= start <= start + count <= len(view):
        raise IndexError("the section lies outside its buffer")
    if len(view.format) > 1:  # that of a ctypes array, which a view cannot index
        view = view.cast("B").cast(view.format[-1])  # type: ignore[call-overload]
    return cast(Buffer, view[start : start + count])


def clear(buffer: bytearray | Ints) -> None:
    """Fill it with zeros."""
    view = memoryview(buffer).cast("B")
    view[:] = bytes(len(view))


def multiply_add(left: int, right: int, addend: int) -> int:
    """`left * right + addend`, wrapped to a signed 64-bit word."""
    return ((left * right + addend + 0x8000_0000_0000_0000) & 0xFFFF_FFFF_FFFF_FFFF) - 0x8000_0000_0000_0000


def replaced[Words: tuple[int, ...]](words: Words, index: int, word: int) -> Words:
    return cast(Words, (*words[:index], word, *words[index + 1 :]))


def lowest_bit(word: int) -> int:
    """The index of the lowest bit that is set. `word` is not 0."""
    return (word & -word).bit_length() - 1
