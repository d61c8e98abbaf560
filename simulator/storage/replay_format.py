"""The lines of a replay file. `docs/formats.md` describes them for users."""

from typing import Any

import msgspec.json
from attrs import field, frozen

from simulator.core import limits
from simulator.core.errors import InputError, quoted
from simulator.core.game import SEATS, Json

FORMAT = "simulator-replay"
VERSION = 1

_encode, _spaced = msgspec.json.Encoder().encode, msgspec.json.format


def encode_line(entry: Json) -> bytes:
    return _spaced(_encode(entry), indent=0) + b"\n"


def check_version(kind: str, found: Any, known: int) -> None:
    if type(found) is int and found > known:
        raise InputError(f"this {kind} has format version {found}, and this simulator reads up to version {known}")
    if type(found) is not int or found < 1:
        raise InputError(f"there is no {kind} format version {quoted(found)}")


@frozen
class MatchConfig:
    """Who plays, and for how long."""

    max_turns: int | None
    players: dict[str, str]  # labels, by seat
    built_in: dict[str, str | None] = field(factory=dict)  # only where a label does not tell which player it is

    def __attrs_post_init__(self) -> None:
        if self.max_turns is not None:
            limits.check_range("max_turns", self.max_turns, 1, limits.TURNS)
        if set(self.players) != set(SEATS):
            raise InputError("players must name the human and the bot")

    def as_json(self) -> Json:
        exceptions = {"built_in": self.built_in} if self.built_in else {}
        return {"max_turns": self.max_turns, "players": self.players, **exceptions}


@frozen
class Parent:
    """Where a branch came from. Its first `turn` events were copied from there."""

    file: str
    turn: int
    match: int | None = None

    def as_json(self) -> Json:
        return {"file": self.file, "turn": self.turn} | ({} if self.match is None else {"match": self.match})


@frozen
class Header:
    game: str
    seed: int
    config: MatchConfig
    setup: dict[str, Any]
    parent: Parent | None = None

    def __attrs_post_init__(self) -> None:
        limits.check_range("seed", self.seed, 0, limits.SEEDS - 1)

    def as_json(self) -> Json:
        start = {"format": FORMAT, "version": VERSION, "game": self.game, "seed": self.seed}
        parent = {"parent": self.parent.as_json()} if self.parent else {}
        return {**start, **self.config.as_json(), **parent, "setup": self.setup}

    @classmethod
    def from_json(cls, entry: Json) -> "Header":
        from simulator.core.strict import structure

        if entry.get("format") != FORMAT:
            raise InputError("this is no replay: it does not start with a replay's header")
        check_version("replay", entry.get("version"), VERSION)
        fields = {key: value for key, value in entry.items() if key not in ("format", "version")}
        config = {key: fields.pop(key) for key in ("max_turns", "players", "built_in") if key in fields}
        structure(config, MatchConfig)  # by itself first, so that a message names the key as the file has it
        return structure({**fields, "config": config}, cls)
