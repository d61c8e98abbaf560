"""An example of each outcome of each pairing, and the command that shows it."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from simulator.batch.results.tally import Tally
from simulator.batch.results.totals import Results
from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.work.runner import ChunkRunner
from simulator.batch.work.unpacking import match_of
from simulator.core import limits
from simulator.core.errors import InputError, blaming
from simulator.core.game import BOT
from simulator.match.recording import replay_bytes
from simulator.players.parsing import default_player
from simulator.storage.chunk import Chunk
from simulator.storage.files import already_there, refuse_to_overwrite, write_atomically
from simulator.storage.home import home

SLUG_BYTES = 40
Commands = dict[tuple[int, str], list[str]]  # by the pairing's number and the outcome


class Examples:
    def __init__(self, pairings: Sequence[Pairing], folder: Path | None, saved_run: Path | None, force: bool) -> None:
        self._folder, self._saved_run, self._force = folder, saved_run, force
        self._stems = _stems(pairings)
        self._runner = ChunkRunner()

    def refuse_to_overwrite(self) -> None:
        """Before the run, so that its work is not lost to a name."""
        if self._folder:
            with blaming(self._folder):
                if os.path.lexists(self._folder) and not os.path.isdir(self._folder):
                    raise InputError("this is no folder")
                self._folder.mkdir(parents=True, exist_ok=True)
            for pairing, stem in self._stems.items():
                for ending in pairing.game.outcomes.values():
                    refuse_to_overwrite(self._folder / f"{stem}-{ending.name}.jsonl", self._force)

    def keep(self, results: Results, is_wanted: Callable[[Tally], bool]) -> Commands:
        """Write the replays that are asked for or needed. An interrupted run records none, and replays nothing."""
        commands: Commands = {}
        is_whole = results.matches == results.planned
        for tally in results.tallies:
            pairing = tally.pairing
            if not (self._folder or is_wanted(tally)):
                continue
            for share in tally.shares:
                name, example = f"{self._stems[pairing]}-{share.ending.name}", share.example
                words = None
                if self._folder and is_whole:
                    words = ["replay", self._record(self._folder / f"{name}.jsonl", self._replay(pairing, example))]
                elif self._saved_run:
                    words = ["replay", str(self._saved_run), "--match", str(tally.number_of(example))]
                else:
                    words = _play_command(pairing, int(example.seeds[0]))
                    if words is None and (is_whole or pairing.has_external_player):
                        words = self._kept_at_home(pairing, self._replay(pairing, example))
                if words:
                    commands[pairing.number, share.ending.name] = ["simulator", *words]
        return commands

    def _replay(self, pairing: Pairing, example: Chunk) -> bytes:
        request = ChunkRequest(pairing, example.first, 1, keeps_events=True)
        if example.events is None:
            example = self._runner.play(request, compiled=False)
        elif pairing.has_only_typed_bots and not example.answer_times and _gives_notes(pairing):
            example = self._runner.interpret(request, [example.first])[0]  # compiled play asks for no notes
        return b"".join(replay_bytes(match_of(pairing, example)))

    def _kept_at_home(self, pairing: Pairing, data: bytes) -> list[str] | None:
        """Nobody asked for this file, so a data folder that cannot be written fails no run."""
        path = home() / "examples" / f"{pairing.game_name}-{hashlib.sha256(data).hexdigest()[:12]}.jsonl"
        with suppress(InputError):
            return ["replay", self._record(path, data)]
        return None

    def _record(self, path: Path, data: bytes) -> str:
        with blaming(path):
            if not path.exists() or self._force:
                write_atomically(path, [data], self._force)
            elif path.read_bytes() != data:
                raise already_there(path)
        return str(path)


def _gives_notes(pairing: Pairing) -> bool:
    return any(spec.python_class and spec.python_class.has_notes for spec in pairing.players)


def _play_command(pairing: Pairing, seed: int) -> list[str] | None:
    """Defaults are left out, to keep it short."""
    game, map = pairing.game, pairing.map.arguments
    human, bot = (spec.argument() for spec in pairing.players)
    if map is None or human is None or bot is None:
        return None
    return [
        *("play", game.name),
        *(() if map == ("--map", next(iter(game.maps.built_in))) else map),
        *("--human", human),
        *(() if bot == default_player(game, BOT) else ("--bot", bot)),
        *(() if pairing.max_turns == limits.DEFAULT_TURNS else ("--max-turns", str(pairing.max_turns))),
        *("--seed", str(seed)),
    ]


def _stems(pairings: Sequence[Pairing]) -> dict[Pairing, str]:
    """Names that are safe on any file system, and differ from each other there."""
    stems: dict[str, Pairing] = {}
    for pairing in pairings:
        words = [re.sub(r"\W+", "_", name.lower()).strip("_") for name in (pairing.scenario, *pairing.labels.values())]
        stem = "-".join(word.encode()[:SLUG_BYTES].decode(errors="ignore") or "_" for word in words)
        stems[f"{stem}-{pairing.number}" if stem in stems else stem] = pairing
    return {pairing: stem for stem, pairing in stems.items()}
