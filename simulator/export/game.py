"""One game as a page, a transcript or a replay. The same game always gives the same bytes."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

from simulator.core.errors import InputError
from simulator.export.packed_frames import PackedFrames
from simulator.export.pages import render
from simulator.match.match import Match
from simulator.match.recording import replay_bytes
from simulator.match.transcript import title, transcript
from simulator.match.views import SPEEDS, USUAL_SPEED, views_of
from simulator.storage.files import write_atomically


def export_game(match: Match, output: Path, force: bool = False, fault: str | None = None) -> None:
    """`fault` says how today's rules contradict the rest of the match's record."""
    parts = _FORMATS.get(output.suffix.lower())
    if parts is None:
        raise InputError(f"a game is exported to a file that ends in {', '.join(_FORMATS)}", source=str(output))
    write_atomically(output, parts(match, fault), force)


def _page(match: Match, fault: str | None) -> Iterable[bytes]:
    packed = PackedFrames(views_of(match)).as_json()
    return [
        render(
            "game.html", title=title(match), fault=fault, packed=packed, speeds=SPEEDS, usual_speed=USUAL_SPEED
        ).encode()
    ]


def _text(match: Match, fault: str | None) -> Iterable[bytes]:
    ending = [f"Today's rules contradict the record: {fault}"] if fault else []
    return (f"{line}\n".encode() for line in chain(transcript(match, is_whole=not fault), ending))


def _replay(match: Match, fault: str | None) -> Iterable[bytes]:
    return replay_bytes(match)


_FORMATS: dict[str, Callable[[Match, str | None], Iterable[bytes]]] = {".html": _page, ".txt": _text, ".jsonl": _replay}
