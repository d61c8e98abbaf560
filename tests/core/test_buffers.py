import copy
import pickle

import psutil
import pytest

from simulator.core.buffers import lazy_bytes, lazy_ints, lazy_longs, scratch, shared_scratch
from simulator.core.primitives import clear, section


@pytest.mark.parametrize(("make", "value"), [(lazy_bytes, 255), (lazy_ints, -(2**31)), (lazy_longs, 2**62)])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda buffer: pickle.loads(pickle.dumps(buffer))])
def test_a_copy_is_equal_and_apart(make, value, duplicate):
    buffer = make(100_001)
    buffer[0] = buffer[100_000] = value
    other = duplicate(buffer)
    assert other == buffer
    assert (len(other), other[0], other[1], other[100_000]) == (100_001, value, 0, value)
    other[1] = 1
    assert other != buffer
    with pytest.raises(IndexError):
        other[100_001]


@pytest.mark.parametrize(("make", "value"), [(lazy_bytes, 255), (lazy_ints, -(2**31)), (lazy_longs, 2**62)])
def test_a_section_shares_the_memory_of_its_buffer(make, value):
    buffer = make(6)
    buffer[:] = [1, 2, 3, 4, 5, 6]
    section(buffer, 1, 2)[1] = value
    clear(section(buffer, 3, 2))
    assert list(buffer) == [1, 2, value, 0, 0, 6]
    for start, count in [(-1, 2), (5, 2), (2, -1)]:
        with pytest.raises(IndexError):
            section(buffer, start, count)


def test_only_what_was_written_takes_room():
    before = psutil.Process().memory_info().rss
    buffers = [lazy_bytes(4 << 20) for _ in range(200)]
    for buffer in buffers:
        buffer[2 << 20] = 1
    assert psutil.Process().memory_info().rss - before < 40 << 20
    assert len(pickle.dumps(buffers[0])) < 5000


def test_scratch_is_shared_within_one_block_and_nowhere_else():
    make = scratch(list)
    with shared_scratch():
        one, same = make(), make()
    with shared_scratch():
        other = make()
    assert one is same
    assert len({id(each) for each in [one, other, make(), make()]}) == 4
