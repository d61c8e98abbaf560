"""Between the players of a match and what its replay says of them."""

from simulator.core.game import SEATS
from simulator.core.registry import player_entries
from simulator.match.header import MatchConfig
from simulator.match.match import Match
from simulator.players.specs import BuiltIn, PlayerSpec

Specs = tuple[PlayerSpec, PlayerSpec]


def config_of(game: str, specs: Specs, max_turns: int | None) -> MatchConfig:
    labels = {seat: spec.label for seat, spec in zip(SEATS, specs, strict=True)}
    built_in = {
        seat: spec.built_in
        for seat, spec in zip(SEATS, specs, strict=True)
        if spec.built_in != _named_by_label(game, spec.label)
    }
    parameters = {seat: spec.parameters for seat, spec in zip(SEATS, specs, strict=True) if spec.parameters}
    return MatchConfig(max_turns, labels, built_in, parameters)


def built_in_player(match: Match, seat: int) -> BuiltIn | None:
    """The built-in player that has the seat now, if one has."""
    config, label = match.config, match.config.players[SEATS[seat]]
    name = config.built_in.get(SEATS[seat], _named_by_label(match.game.name, label))
    return BuiltIn(label, name, parameters=config.parameters.get(SEATS[seat], "")) if name else None


def _named_by_label(game: str, label: str) -> str | None:
    return label if label in player_entries(game) else None
