"""Asks questions about users' classes in a process apart, so that no import can crash, print into or hang a run."""

import pickle
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from simulator.core.errors import InputError, Note
from simulator.players.child import Child, ChildError
from simulator.players.host_protocol import packed, unpacked
from simulator.players.own_python import python_command
from simulator.players.parameters import checked_values, constructed
from simulator.players.process_player import START_UP_SECONDS
from simulator.players.python_class import is_typed
from simulator.players.specs import PlayerSpec, PythonSpec

type Question[T] = Callable[[Any, PythonSpec, Note], T]  # takes the class. It is pickled, so it is no lambda

INSPECTOR = python_command("simulator.players.inspector")
NOTES_A_PROCESS = 8  # a note means a compile, whose memory is given back only when the process ends


def answers[T](question: Question[T], specs: Sequence[PythonSpec], seconds: float, note: Note) -> Iterator[T | str]:
    """For each class the answer, or else how the process failed to give one."""
    child, notes = None, 0
    with tempfile.TemporaryDirectory() as folder:
        answer_file = Path(folder, "answer")  # machine code may be longer than a line
        try:
            for spec in specs:
                child = child or Child(INSPECTOR)
                child.pipes.send(packed((question, spec, answer_file)))
                try:
                    while message := unpacked(child.read_line(seconds + START_UP_SECONDS)):
                        note(message)
                        notes += 1
                    yield pickle.loads(answer_file.read_bytes())
                except ChildError as error:
                    notes = NOTES_A_PROCESS
                    yield f"it {error}"
                if notes >= NOTES_A_PROCESS:
                    child.stop()
                    child, notes = None, 0
        finally:
            if child:
                child.stop()


def inspected(specs: Sequence[PlayerSpec], turn_timeout: float) -> list[PlayerSpec]:
    """The same players, once their parameters are checked and the typed ones are marked.

    A class that does not load is left as it is, for its own process to report.
    """
    asked = [spec for spec in dict.fromkeys(specs) if isinstance(spec, PythonSpec) and not _is_plainly_text(spec)]
    found: dict[PlayerSpec, PlayerSpec] = {}
    for spec, answer in zip(asked, [*answers(_described, asked, turn_timeout, print)] if asked else [], strict=True):
        if isinstance(answer, InputError):
            raise InputError(answer.cause, source=spec.label)
        found[spec] = answer if isinstance(answer, PythonSpec) else spec
    return [found.get(spec, spec) for spec in specs]


def _is_plainly_text(spec: PythonSpec) -> bool:
    """Such a bot may take long to import, and need not do so twice."""
    has_no_base = re.search(rf"^class {spec.class_name}:", spec.source, re.MULTILINE)
    return bool(has_no_base) and not spec.parameters and not re.search(r"\bhear\b", spec.source)


def _described(cls: Any, spec: PythonSpec, note: Note) -> PythonSpec | InputError:
    try:
        if is_typed(cls):
            constructed(cls, spec.parameters)
        elif spec.parameters:
            checked_values(cls, spec.parameters, after_briefing=True)
    except InputError as error:
        return error
    return evolve(spec, is_typed=is_typed(cls), has_notes=hasattr(cls, "note"))
