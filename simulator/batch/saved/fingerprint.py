"""A digest of a player's code and data. Where it has changed, `--continue` asks the player about every saved match."""

import hashlib
from collections.abc import Iterable
from functools import cache

from attrs import asdict, filters

from simulator.batch.scenarios.plan import Pairing
from simulator.batch.work.kernels import play_digest
from simulator.players.code_files import code_named_by
from simulator.players.specs import PlayerSpec


def fingerprints(pairings: Iterable[Pairing]) -> dict[int, list[str]]:
    """Those of both seats, by the pairing's number."""
    digest, rules = cache(fingerprint), cache(play_digest)
    return {
        each.number: [
            digest(spec, rules(each.game_name, spec.built_in), (each.turn_timeout, each.fresh)) for spec in each.players
        ]
        for each in pairings
    }


def fingerprint(spec: PlayerSpec, rules: str, process_settings: tuple[float, bool]) -> str:
    wherever_it_lies = filters.exclude("label", "path", "import_path", "imports", "origin")
    parts: list[object] = [rules, asdict(spec, filter=wherever_it_lies)]
    if spec.command_line:
        parts += [process_settings, sorted(code_named_by(spec.command_line).values())]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
