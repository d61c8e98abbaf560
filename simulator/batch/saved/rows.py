"""Between pairings and chunks, and the rows that a saved run holds them as.

A row carries its own tables of command and outcome codes, so the format does not follow the numbers inside a game.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec.json
import numpy as np
from attrs import Attribute, asdict, evolve, fields, frozen

from simulator.batch.scenarios.expectations import Expectation
from simulator.batch.scenarios.plan import Addition, Exclusion, Pairing, Scenario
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
MOST_WITH_OWN_MAPS = 1000  # version 1 had no more pairings than this, and gave each a copy of its map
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
    parameters: str = ""  # since version 2, and left out while it is empty


@frozen
class ScenarioRecord:
    skipped: tuple[Expectation, ...] = ()
    margin: float | None = None
    is_tournament: bool = False
    excluded: tuple[Exclusion, ...] = ()


@frozen(kw_only=True)
class Details:
    scenario_number: int = 0
    map: dict[str, Any] | None = None
    players: tuple[PlayerRecord, ...]
    commands: tuple[str | None, ...]  # by code; None is an invalid command
    outcomes: dict[str, int]
    columns: tuple[str, ...]

    # Version 2 added these. Each is left out while it is empty.
    map_of: int | None = None  # in place of `map`: the earlier pairing that has it
    position: int | None = None  # in the order of the command, where that is not the pairing's number
    additions: tuple[Addition, ...] = ()
    expectations: tuple[Expectation, ...] = ()
    scenario: ScenarioRecord | None = None  # in a scenario's first pairing


_SINCE_VERSION_2 = ("map_of", "position", "additions", "expectations", "scenario")
_INCIDENT_KEYS_SINCE_VERSION_2 = ("notes", "extra_lines", "first_extra")


def _is_since_version_2(key: Attribute[Any]) -> bool:
    return key is fields(PlayerRecord).parameters or (key.name in _SINCE_VERSION_2 and key in fields(Details))


def pairing_rows(scenarios: Sequence[Scenario], digests: Mapping[int, Sequence[str]]) -> tuple[list[Row], int]:
    """The rows, and the oldest version of the format that can hold them, so that older releases open what they can."""
    placed = [(number, scenario, each) for number, scenario in enumerate(scenarios, 1) for each in scenario.pairings]
    holders: dict[int, int] = {}  # the first pairing with each map
    rows, version = [], 1
    for position, (number, scenario, pairing) in sorted(enumerate(placed, 1), key=lambda each: each[1][2].number):
        holder = holders.setdefault(id(pairing.map), pairing.number)
        shares_map = holder != pairing.number and len(placed) > MOST_WITH_OWN_MAPS
        record = ScenarioRecord(scenario.skipped, scenario.margin, scenario.is_tournament, scenario.excluded)
        details = evolve(
            details_of(pairing, digests[pairing.number]),
            scenario_number=number,
            map=None if shares_map else converter.unstructure(pairing.map.map),
            map_of=holder if shares_map else None,
            position=None if position == pairing.number else position,
            scenario=record if pairing is scenario.pairings[0] and record != ScenarioRecord() else None,
        )
        data = asdict(details, filter=lambda key, value: bool(value) or not _is_since_version_2(key))
        if data.keys() & _SINCE_VERSION_2 or any(spec.parameters for spec in pairing.players):
            version = 2
        head = (pairing.number, pairing.scenario, pairing.game_name, *pairing.labels.values(), pairing.first_match)
        rows.append((*head, pairing.matches, pairing.seed, pairing.max_turns, _json(data)))
    return rows, version


def details_of(pairing: Pairing, digests: Sequence[str]) -> Details:
    """Without its map and its place in the run."""
    game = pairing.game
    return Details(
        players=tuple(map(_player_record, pairing.players, digests, strict=True)),
        commands=tuple(map(game.vocabulary.by_code.get, range(len(game.vocabulary.events)))),
        outcomes={ending.name: int(code) for code, ending in game.outcomes.items()},
        columns=game.columns.names,
        additions=pairing.additions,
        expectations=pairing.expectations,
    )


def map_json(pairing: Pairing) -> str:
    return _json(converter.unstructure(pairing.map.map))


def _player_record(spec: PlayerSpec, digest: str) -> PlayerRecord:
    if script := spec.script:
        return PlayerRecord(digest, script=script.commands, loops=script.loops)
    return PlayerRecord(digest, spec.built_in, parameters=spec.parameters)


def _player(label: str, record: PlayerRecord) -> PlayerSpec:
    if record.script is not None:
        return ScriptSpec(label, record.script, record.loops)
    if record.built_in:
        return BuiltIn(label, record.built_in, parameters=record.parameters)
    return Nobody() if label == NOBODY else PlayerSpec(label, parameters=record.parameters)


def chunk_row(chunk: Chunk, game: AnyGame) -> tuple[Row, int]:
    """The row, and the oldest version of the format that can hold it."""
    counts = np.bincount(chunk.outcomes)
    totals = {game.outcomes[code].name: int(counts[code]) for code in np.flatnonzero(counts).tolist()}
    seeds, lengths, deals, columns = map(_packed, (chunk.seeds, chunk.lengths, chunk.deals, chunk.columns))
    incidents = [_incident_json(incident) for incident in chunk.incidents]
    version = 2 if any(key in each for each in incidents for key in _INCIDENT_KEYS_SINCE_VERSION_2) else 1
    head = (chunk.pairing, chunk.first, len(chunk), _json(totals))
    return (*head, seeds, chunk.outcomes.tobytes(), lengths, deals, columns, _json(incidents), chunk.events), version


def _incident_json(incident: Incident) -> dict[str, object]:
    keys = asdict(incident, recurse=False)
    return {key: value for key, value in keys.items() if value or key not in _INCIDENT_KEYS_SINCE_VERSION_2}


class StoredPairing:
    """A pairing's row, read. It checks every number of a chunk before anything is done with it."""

    def __init__(self, row: Row, shared: dict[object, Any]) -> None:
        """`shared` keeps the maps and the tables of codes read so far, which pairings have in common."""
        head = structure(dict(zip(PAIRING_KEYS, row, strict=False)), _Head)
        self.details = details = structure(_parsed(row[-1]), Details)
        game = find_game(head.game)
        limits.check_range("max_turns", head.max_turns, 1, limits.TURNS)
        if details.scenario and details.scenario.margin is not None:
            limits.check_margin(details.scenario.margin)
        key = (game.name, details.map_of or _json(details.map))
        if key not in shared and details.map is not None:
            shared[key] = structure(details.map, game.maps.map_type)
        is_whole = key in shared and len(details.players) == 2 and len(details.commands) <= _UNKNOWN
        if not is_whole or details.columns != game.columns.names:
            raise InputError(f"the details of pairing {head.pairing} do not fit {game.name}")
        shared[game.name, head.pairing] = shared[key]
        human, bot = map(_player, (head.human, head.bot), details.players, strict=False)
        place = (head.pairing, head.first_match, head.scenario, game.name, MapSpec(head.map, shared[key]))
        later: dict[str, Any] = {"expectations": details.expectations, "additions": details.additions}
        self.pairing = Pairing(*place, (human, bot), head.matches, head.seed, head.max_turns, **later)
        tables = (game.name, details.commands, *details.outcomes.items())
        if tables not in shared:
            shared[tables] = _code_tables(game, details)
        self._command_codes, self._outcome_codes = shared[tables]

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
        except ValueError, TypeError, AttributeError:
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


def _code_tables(game: AnyGame, details: Details) -> tuple[bytes, bytes]:
    """From the file's codes of commands, and of outcomes, to the game's."""
    known = game.vocabulary.commands
    events = [
        game.vocabulary.invalid if each is None else known[choose("command", each, known)] for each in details.commands
    ]
    codes = {ending.name: code for code, ending in game.outcomes.items()}
    outcomes = bytearray([_UNKNOWN]) * 256
    for name, stored in details.outcomes.items():
        outcomes[limits.check_range(name, stored, 0, 255)] = codes[choose("outcome", name, codes)]
    return bytes(event.code for event in events).ljust(256, bytes([_UNKNOWN])), bytes(outcomes)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _parsed(text: Any) -> Any:
    try:
        return msgspec.json.decode(text)
    except ValueError, TypeError, RecursionError:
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
