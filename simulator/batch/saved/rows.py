"""Between pairings and chunks, and the rows that a saved run holds them as.

A row carries its own tables of command and outcome codes, so the format does not follow the numbers inside a game.
"""

from collections.abc import Sequence
from typing import Any

import msgspec.json
import numpy as np
from attrs import asdict, frozen

from simulator.batch.scenarios.plan import Pairing
from simulator.core import limits
from simulator.core.errors import InputError, choose, quoted
from simulator.core.game import NOBODY, AnyGame
from simulator.core.registry import find_game
from simulator.core.strict import converter, structure
from simulator.players.specs import BuiltIn, Nobody, PlayerSpec, ScriptSpec
from simulator.storage.chunk import Chunk, Incident, Numbers
from simulator.storage.maps import MapSpec
from simulator.storage.run_file import Row

PAIRING_KEYS = ("pairing", "scenario", "game", "map", "human", "bot", "first_match", "matches", "seed", "max_turns")
_WIDTHS = (1, 2, 4, 8)
_UNKNOWN = 255


@frozen
class _Head:
    pairing: int
    scenario: str
    game: str
    map: str
    human: str
    bot: str
    first_match: int
    matches: int
    seed: int
    max_turns: int


@frozen
class PlayerRecord:
    code: str  # a digest of what decides its play, by which `--continue` knows it
    built_in: str | None = None
    script: tuple[str, ...] | None = None
    loops: bool = False


@frozen
class Details:
    scenario_number: int
    map: dict[str, Any]
    players: tuple[PlayerRecord, ...]
    commands: tuple[str | None, ...]  # by code; None is an invalid command
    outcomes: dict[str, int]
    columns: tuple[str, ...]


def pairing_row(pairing: Pairing, scenario_number: int, digests: Sequence[str]) -> Row:
    game = pairing.game
    details = Details(
        scenario_number=scenario_number,
        map=converter.unstructure(pairing.map.map),
        players=tuple(map(_player_record, pairing.players, digests)),
        commands=tuple(game.vocabulary.by_code.get(code) for code in range(len(game.vocabulary.events))),
        outcomes={ending.name: int(code) for code, ending in game.outcomes.items()},
        columns=game.columns.names,
    )
    head = (pairing.number, pairing.scenario, game.name, *pairing.labels.values(), pairing.first_match)
    return (*head, pairing.matches, pairing.seed, pairing.max_turns, _json(asdict(details)))


def _player_record(spec: PlayerSpec, digest: str) -> PlayerRecord:
    if isinstance(spec, ScriptSpec):
        return PlayerRecord(digest, script=spec.commands, loops=spec.loops)
    return PlayerRecord(digest, built_in=spec.name if isinstance(spec, BuiltIn) else None)


def _player(label: str, record: PlayerRecord) -> PlayerSpec:
    if record.script is not None:
        return ScriptSpec(label, record.script, record.loops)
    if record.built_in:
        return BuiltIn(label, record.built_in)
    return Nobody() if label == NOBODY else PlayerSpec(label)


def chunk_row(chunk: Chunk, game: AnyGame) -> Row:
    counts = np.bincount(chunk.outcomes)
    totals = {game.outcomes[code].name: int(counts[code]) for code in np.flatnonzero(counts).tolist()}
    seeds, lengths, deals, columns = map(_packed, (chunk.seeds, chunk.lengths, chunk.deals, chunk.columns))
    incidents = _json([asdict(incident) for incident in chunk.incidents])
    head = (chunk.pairing, chunk.first, len(chunk), _json(totals))
    return (*head, seeds, chunk.outcomes.tobytes(), lengths, deals, columns, incidents, chunk.events)


class StoredPairing:
    """A pairing's row, read. It checks every number of a chunk before anything is done with it."""

    def __init__(self, row: Row, maps: dict[str, Any]) -> None:
        """`maps` keeps the maps read so far, which pairings share."""
        head = structure(dict(zip(PAIRING_KEYS, row, strict=False)), _Head)
        self.details = details = structure(_parsed(row[-1]), Details)
        game = find_game(head.game)
        limits.check_range("max_turns", head.max_turns, 1, limits.TURNS)
        if len(details.players) != 2 or len(details.commands) > _UNKNOWN or details.columns != game.columns.names:
            raise InputError(f"the details of pairing {head.pairing} do not fit {game.name}")
        key = game.name + _json(details.map)
        if key not in maps:
            maps[key] = structure(details.map, game.maps.map_type)
        human, bot = map(_player, (head.human, head.bot), details.players)
        place = (head.pairing, head.first_match, head.scenario, game.name, MapSpec(head.map, maps[key]))
        self.pairing = Pairing(*place, (human, bot), head.matches, head.seed, head.max_turns)
        self._command_codes = bytes(self._command_code(each) for each in details.commands).ljust(256, b"\xff")
        codes = {ending.name: code for code, ending in game.outcomes.items()}
        self._outcome_codes = bytearray([_UNKNOWN]) * 256
        for name, stored in details.outcomes.items():
            self._outcome_codes[limits.check_range(name, stored, 0, 255)] = codes[choose("outcome", name, codes)]

    def chunk(self, row: Row) -> Chunk:
        pairing, game = self.pairing, self.pairing.game
        _, first, count, _, seeds, outcomes, lengths, deals, columns, incidents, events = row
        try:
            chunk = Chunk(
                pairing=pairing.number,
                first=first,
                seeds=_unpacked(seeds, count, 1).ravel(),
                outcomes=np.frombuffer(outcomes.translate(self._outcome_codes), np.uint8),
                lengths=_unpacked(lengths, count, 1).ravel(),
                deals=_unpacked(deals, count, game.maps.deal_size),
                columns=_unpacked(columns, count, len(game.columns.names)),
                events=events.translate(self._command_codes),
                incidents=structure(_parsed(incidents), tuple[Incident, ...]) if incidents != "[]" else (),
            )
            if self._is_sound(chunk, count):
                return chunk
        except (ValueError, TypeError, AttributeError):
            pass
        raise InputError(f"the chunk of pairing {pairing.number} at index {quoted(first)} is damaged")

    def _is_sound(self, chunk: Chunk, count: int) -> bool:
        events, pairing = chunk.events or b"", self.pairing
        return bool(
            len(chunk) == count
            and 0 <= chunk.first < chunk.first + count <= pairing.matches
            and 0 <= chunk.lengths.min() <= int(chunk.lengths.max()) <= pairing.max_turns
            and chunk.lengths.sum(dtype=np.int64) == len(events)
            and _UNKNOWN not in events
            and chunk.outcomes.max() != _UNKNOWN
            and all(0 <= each.offset < count and each.seat in (0, 1) for each in chunk.incidents)
        )

    def _command_code(self, command: str | None) -> int:
        vocabulary = self.pairing.game.vocabulary
        event = (
            vocabulary.invalid
            if command is None
            else vocabulary.commands[choose("command", command, vocabulary.commands)]
        )
        return int(event.code)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _parsed(text: Any) -> Any:
    try:
        return msgspec.json.decode(text)
    except (ValueError, TypeError, RecursionError):
        raise InputError("a row holds text that is no JSON") from None


def _packed(numbers: Numbers) -> bytes:
    """Little-endian signed integers of the least width that holds them all."""
    largest = max(int(numbers.max(initial=0)), -int(numbers.min(initial=0)) - 1)
    width = next(width for width in _WIDTHS if largest < 1 << 8 * width - 1)
    return numbers.astype(f"<i{width}").tobytes()


def _unpacked(data: bytes, rows: int, columns: int) -> Numbers:
    width = len(data) // (rows * columns) if rows * columns else 1
    numbers: Numbers = np.frombuffer(data, f"<i{width}")
    return numbers.reshape(rows, columns)
