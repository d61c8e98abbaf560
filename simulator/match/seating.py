"""Brings a player into a game, at its start or later."""

from typing import Any

from simulator.core.chance import player_seed
from simulator.core.game import SEATS
from simulator.core.player import Player
from simulator.core.registry import player_entries
from simulator.core.timeline import Timeline
from simulator.match.match import Match
from simulator.players.external import ExternalPlayer
from simulator.players.script import Script
from simulator.players.specs import BuiltIn, PlayerSpec
from simulator.storage.replay_format import MatchConfig


def config_of(game: str, specs: tuple[PlayerSpec, PlayerSpec], max_turns: int | None) -> MatchConfig:
    labels, exceptions = {}, {}
    for seat, spec in zip(SEATS, specs, strict=True):
        labels[seat] = spec.label
        name = spec.name if isinstance(spec, BuiltIn) else None
        if name != (spec.label if spec.label in player_entries(game) else None):
            exceptions[seat] = name
    return MatchConfig(max_turns, labels, exceptions)


def remind(player: Player, seat: int, seed: int, timeline: Timeline, since: int = 0, until: int | None = None) -> None:
    """Rebuild a player's memory, which is a fold of its seat's turns."""
    player.begin(seed, timeline.opening)
    for step in timeline.steps(since, until):
        if step.seat == seat:
            player.hear(step.event, step.reply)


def bring_in(player: Player, seat: int, match: Match, since: int) -> None:
    """A script counts its lines from turn `since`. An outside player starts afresh from the position as it is."""
    timeline, seed = match.timeline, player_seed(match.header.seed, seat)
    if isinstance(player, ExternalPlayer):
        player.begin(seed, match.game.opening(timeline.setup, timeline.state))
    else:
        remind(player, seat, seed, timeline, since if isinstance(player, Script) else 0)


def has_played_so_far(script: Script[Any], seat: int, timeline: Timeline) -> bool:
    """Whether the seat's turns are the script's first lines, so that it can go on where it was."""
    script.begin(0, None)
    for step in timeline.steps():
        if step.seat == seat:
            if script.act() is None or script.said != step.command:
                return False
            script.hear(step.event, step.reply)
    return True
