"""The bridge by itself: compiled code gives what the same Python gives."""

import os
import subprocess
import sys
from array import array

import pytest

from simulator.compiler import memory
from simulator.compiler.errors import TrapError
from simulator.compiler.kernel import Kernel
from simulator.core.chance import draw, splitmix
from simulator.core.primitives import longs
from tests.compiler import samples
from tests.compiler.samples import Adder, Colour, Doubler, Line, Point, Slot, Work
from tests.support import write


@pytest.fixture(scope="module")
def kernel():
    return Kernel(samples.work, Work, {}, "samples")


def job(index=0):
    line = Line("text stays in Python", Point(3), None, (1, 2, 3))
    return Work(line, (Point(0), Point(1)), (Adder(), Doubler()), bytes([1, 200]), array("i", [-5]), longs(8), index)


def test_compiled_and_interpreted_agree(kernel):
    compiled, interpreted = job(), job()
    kernel.run(kernel.place(compiled, {}))
    samples.work(interpreted)
    expected = [8, 15, -4, 60, 803, 207, splitmix(10**15 - 1, -3), draw(5, 6, 1000) + 63_000]
    assert list(compiled.results) == list(interpreted.results) == expected


def test_plain_values_are_written_and_read_back(kernel):
    work = job()
    work.slots = (Slot(Point(1)), Slot(Point(0)))
    placed = kernel.place(work, {})
    slot = placed.copy_of(work.slots[1])
    slot.write("held", Point(5, True, Colour.RED))
    kernel.run(placed)
    assert slot.read("spare") == (None, Point(5, True, Colour.RED))
    assert slot.read("held").x == 7
    assert slot.read("held").colour is Colour.RED
    with pytest.raises(TypeError, match="cannot be read back"):
        placed.read("line")


def test_threads_may_lay_out_their_first_jobs_at_once(kernel, monkeypatch):
    """A cache that never hits is the worst that a race can do."""
    for name in ("_c_type", "_struct_type"):
        monkeypatch.setattr(memory, name, getattr(memory, name).__wrapped__)
    work = job()
    kernel.run(kernel.place(work, {}))
    assert work.results[0] == 8


def test_a_comparison_that_cannot_be_compiled_says_why():
    with pytest.raises(Exception, match="== does not compile for text"):
        Kernel(samples.compare_text, Work, {}, "samples").load()


def test_a_mutable_value_carries_on_from_call_to_call(kernel):
    work, native_copies = job(), {}
    for _ in range(3):
        kernel.run(kernel.place(work, native_copies))
    assert work.results[4] == 2409


@pytest.mark.parametrize("index", [1, -2, 2**40])
def test_reading_out_of_range_raises(kernel, index):
    with pytest.raises(TrapError):
        kernel.run(kernel.place(job(index), {}))


USE_KERNEL = """
from simulator.compiler.kernel import Kernel
from toy import loop
kernel = Kernel(loop.work, loop.Box, {}, "toy")
was_ready, placed = kernel.is_ready, kernel.place(loop.Box(), {})
kernel.run(placed)
print(was_ready, placed.fields.number)
"""
LOOP = """
from attrs import define
from toy.rule import rule
@define
class Box:
    number: int = 20
def work(box):
    box.number = rule(box.number)
"""


def test_an_edit_to_a_rule_in_another_file_never_leaves_a_stale_kernel(tmp_path):
    write("toy/__init__.py", "")
    write("toy/loop.py", LOOP)
    environment = os.environ | dict.fromkeys(("XDG_CACHE_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path))

    def use_with(operator):
        os.utime(write("toy/rule.py", f"def rule(number): return number {operator} 2"), (0, 0))  # same size and time
        return subprocess.check_output([sys.executable, "-Bc", USE_KERNEL], env=environment, text=True).split()

    assert [use_with(operator) for operator in "+*+"] == [["False", "22"], ["False", "40"], ["True", "22"]]
