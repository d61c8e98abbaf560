"""One game as a page, a transcript or a replay. The same game always gives the same bytes."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

from simulator.core.errors import InputError
from simulator.core.game import Json
from simulator.export.packed_frames import PackedFrames
from simulator.export.pages import render
from simulator.match.match import Match
from simulator.match.recording import replay_bytes
from simulator.match.transcript import title, transcript
from simulator.match.views import SPEEDS, USUAL_SPEED, views_of
from simulator.storage.files import write_atomically

PAGE_TURNS = 100_000


def export_game(
    match: Match, output: Path, force: bool = False, fault: str | None = None, turns: range | None = None
) -> None:
    """`fault` says how today's rules contradict the rest of the match's record. A page can hold only some `turns`."""
    check_export(output, match.timeline.turns, turns)
    ending = output.suffix.lower()
    parts = [game_page(match, fault, turns).encode()] if ending == ".html" else _FORMATS[ending](match, fault)
    write_atomically(output, parts, force)


def check_export(output: Path, length: int, turns: range | None) -> None:
    """Refuse what can be told from a game's length alone."""
    ending = output.suffix.lower()
    if ending not in (".html", *_FORMATS):
        raise InputError(f"a game is exported to a file that ends in .html, {', '.join(_FORMATS)}", source=str(output))
    if turns and ending != ".html":
        raise InputError("--turns is for a page; `replay --turn N` prints a transcript up to a turn")
    if turns and turns[-1] > length:
        raise InputError(f"there is no turn {turns[-1]}; this game has turns 0 to {length}")
    count = turns[-1] - max(turns[0] - 1, 0) if turns else length
    if ending == ".html" and count > PAGE_TURNS:
        raise InputError(
            f"a page holds at most {PAGE_TURNS:,} turns, not {count:,}; "
            f"export a part, as with --turns {length - PAGE_TURNS + 1}-{length}, or all of it as .txt"
        )


def game_page(match: Match, fault: str | None = None, turns: range | None = None) -> str:
    return _page(title(match), fault, game_data(match, turns))


def game_data(match: Match, turns: range | None = None) -> Json:
    """All that a page's script needs."""
    return PackedFrames(views_of(match), turns).as_json()


def page_shell() -> str:
    """A page without a game. It shows any whose `game_data` replaces the `null` in its script `#game`."""
    return _page("", None, None)


def _page(title: str, fault: str | None, packed: Json | None) -> str:
    return render("game.html", title=title, fault=fault, packed=packed, speeds=SPEEDS, usual_speed=USUAL_SPEED)


def _text(match: Match, fault: str | None) -> Iterable[bytes]:
    ending = [f"Today's rules contradict the record: {fault}"] if fault else []
    return (f"{line}\n".encode() for line in chain(transcript(match, is_whole=not fault), ending))


def _replay(match: Match, fault: str | None) -> Iterable[bytes]:
    return replay_bytes(match)


_FORMATS: dict[str, Callable[[Match, str | None], Iterable[bytes]]] = {".txt": _text, ".jsonl": _replay}
