"""One game as a page, a transcript or a replay. The same game always gives the same bytes."""

from collections.abc import Callable, Iterable
from pathlib import Path

from simulator.core.errors import InputError
from simulator.export.packed_frames import PackedFrames
from simulator.export.pages import render
from simulator.match.match import Match
from simulator.match.recording import replay_bytes
from simulator.match.transcript import title, transcript
from simulator.match.views import SPEEDS, USUAL_SPEED, views_of
from simulator.storage.files import write_atomically


def export_game(match: Match, output: Path, force: bool = False) -> None:
    parts = _FORMATS.get(output.suffix.lower())
    if parts is None:
        raise InputError(f"a game is exported to a file that ends in {', '.join(_FORMATS)}", source=str(output))
    write_atomically(output, parts(match), force)


def _page(match: Match) -> Iterable[bytes]:
    packed = PackedFrames(views_of(match)).as_json()
    return [render("game.html", title=title(match), packed=packed, speeds=SPEEDS, usual_speed=USUAL_SPEED).encode()]


def _text(match: Match) -> Iterable[bytes]:
    return (f"{line}\n".encode() for line in transcript(match))


_FORMATS: dict[str, Callable[[Match], Iterable[bytes]]] = {".html": _page, ".txt": _text, ".jsonl": replay_bytes}
