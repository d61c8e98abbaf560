"""The process behind `inspection.py`. It loads one class after another, and puts a question to each."""

import os
import pickle
import sys
from pathlib import Path
from typing import Any

from simulator.players.host_protocol import packed, take_standard_pipes, unpacked
from simulator.players.python_class import find_class


class _Loader:
    """Two bots may each have a `helpers.py`, so what one has imported from its own folders is dropped for the next."""

    def __init__(self) -> None:
        self._path, self._modules = list(sys.path), set(sys.modules)
        self._latest: tuple[object, Any] = None, None

    def load(self, source: Any) -> Any:
        if self._latest[0] != source:
            self._forget()
            self._latest = source, find_class(source)
        return self._latest[1]

    def _forget(self) -> None:
        self._latest, folders = (None, None), {Path(each) for each in sys.path if each not in self._path}
        added = sys.modules.keys() - self._modules
        own = {name for name in added if "." not in name and _folders_of(sys.modules[name]) & folders}
        for name in added:
            if name.partition(".")[0] in own:
                del sys.modules[name]
        sys.path[:] = self._path


def _folders_of(module: object) -> set[Path]:
    places = getattr(module, "__path__", None) or [getattr(module, "__file__", None) or ""]
    return {Path(place).parent for place in places}


def main() -> None:
    requests, answers = take_standard_pipes()
    replies, loader = os.fdopen(answers, "wb", buffering=0), _Loader()
    for line in requests:
        question, spec, answer_file = unpacked(line)
        try:
            cls = loader.load(spec.class_source._replace(parameters=""))
            answer = question(cls, spec, lambda note: replies.write(packed(note)))
        except Exception as error:
            answer = f"it raised {error!r}"
        answer_file.write_bytes(pickle.dumps(answer))
        replies.write(packed(None))
