"""A native value and all that it points to, as bytes that another process can lay out again."""

import ctypes
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from simulator.compiler.memory import NativeStruct
from simulator.core.buffers import lazy_bytes, written_pages

_WORD = 8


@frozen(eq=False)
class Image:
    """Places are offsets from the start, where the value itself lies."""

    size: int
    pages: dict[int, bytes]  # what is not zero
    pointers: dict[int, int]  # where each lies, and where it points
    changing: tuple[tuple[int, int], ...]  # the start and the end of all that must be put back to make it new again

    def laid_out(self) -> tuple[int, memoryview]:
        """The address of a new copy, and its memory."""
        buffer: Any = lazy_bytes(self.size)
        address, memory = ctypes.addressof(buffer), memoryview(buffer).cast("B")
        for offset, page in self.pages.items():
            memory[offset : offset + len(page)] = page
        words = memory.cast("q")
        for offset, target in self.pointers.items():
            words[offset // _WORD] = address + target
        return address, memory


def image_of(root: NativeStruct, self_wiping: set[int]) -> Image:
    """`self_wiping` has the addresses of the buffers that need not be put back."""
    blocks = {ctypes.addressof(block.memory): block for block in sorted(root.blocks(), key=lambda block: block.used)}
    changing = {at: block.used * (block.can_change and at not in self_wiping) for at, block in blocks.items()}
    # Those that are put back whole come first, so that one copy does for them all.
    order = sorted(blocks, key=lambda at: (at != root.address, changing[at] != ctypes.sizeof(blocks[at].memory)))
    offsets, size = {}, 0
    for address in order:
        offsets[address], size = size, size + _in_words(ctypes.sizeof(blocks[address].memory))
    pages, pointers, ranges = dict[int, bytes](), {}, list[tuple[int, int]]()
    for address, start in offsets.items():
        block = blocks[address]
        content = ctypes.string_at(address, block.used)
        pages |= {start + offset: page for offset, page in written_pages(content).items()}
        for offset in _pointers_in(type(block.memory), block.used):
            if target := ctypes.c_void_p.from_address(address + offset).value:
                pointers[start + offset] = offsets[target]
        if changing[address]:
            begin = ranges.pop()[0] if ranges and ranges[-1][1] == start else start
            ranges.append((begin, start + _in_words(changing[address])))
    return Image(size, pages, pointers, tuple(ranges))


def _in_words(size: int) -> int:
    return -(-size // _WORD) * _WORD


def _pointers_in(c_type: Any, size: int) -> Iterator[int]:
    """The offsets of those in the first `size` bytes."""
    if c_type is ctypes.c_void_p:
        yield 0
    elif issubclass(c_type, ctypes.Structure):
        for name, field in (entry[:2] for entry in c_type._fields_):
            yield from (getattr(c_type, name).offset + offset for offset in _pointers_in(field, ctypes.sizeof(field)))
    elif issubclass(c_type, ctypes.Array):
        item: Any = c_type._type_
        for offset in _pointers_in(item, ctypes.sizeof(item)):
            yield from range(offset, size, ctypes.sizeof(item))
