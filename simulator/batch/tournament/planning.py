"""From entries to the scenario of a tournament."""

import os
import secrets
from collections.abc import Sequence
from itertools import permutations, product

from attrs import evolve

from simulator.batch.running import RunOptions
from simulator.batch.saved.fingerprint import fingerprint
from simulator.batch.saved.reading import open_run
from simulator.batch.scenarios.plan import Exclusion, Pairing, Scenario
from simulator.batch.scenarios.planning import DEFAULT_MATCHES, Overrides, refuse_namesakes
from simulator.batch.tournament.entrants import Entry, read_entrants, with_classes_inspected
from simulator.batch.tournament.trial import exclusion_after, tried
from simulator.batch.work.kernels import play_digest
from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import BOT, HUMAN, AnyGame
from simulator.core.text import counted
from simulator.players.code_files import files_of_players
from simulator.players.inspection import inspected
from simulator.players.specs import Nobody, PlayerSpec
from simulator.storage.maps import MapSpec, read_map

NAME = "tournament"

Seated = tuple[PlayerSpec, ...]  # who plays for an entrant in each seat


def plan_tournament(game: AnyGame, entries: Sequence[Entry], flags: Overrides, options: RunOptions) -> Scenario:
    """Outside entrants are tried here. Without a seed in `flags`, it is that of the saved tournament, or a new one."""
    saved_seed, saved_digests = _saved_tournament(options)

    def is_as_saved(entrant: PlayerSpec) -> bool:
        [spec] = inspected([entrant], flags.turn_timeout)
        rules, settings = play_digest(game.name, spec.built_in), (flags.turn_timeout, flags.fresh)
        return fingerprint(spec, rules, settings) == saved_digests[spec.label]

    maps = [read_map(game, name, flags.game_options) for name in flags.maps] or [
        read_map(game, None, flags.game_options)
    ]
    refuse_namesakes("map", [each.label for each in maps])
    entered = read_entrants(game, entries, saved_digests, is_as_saved)
    _check_size(game, len(entered), len(maps))
    entered = with_classes_inspected(entered, flags.turn_timeout)
    entrants = [each for each in entered if isinstance(each, PlayerSpec)]
    excluded = [each for each in entered if isinstance(each, Exclusion)]
    seed = secrets.randbelow(limits.SEEDS) if saved_seed is None else saved_seed
    model = Pairing(
        *(1, 1, NAME, game.name, maps[0], (Nobody(), Nobody()), flags.matches or DEFAULT_MATCHES),
        seed=seed if flags.seed is None else flags.seed,
        max_turns=flags.max_turns or limits.DEFAULT_TURNS,
        turn_timeout=flags.turn_timeout,
        fresh=flags.fresh,
    )
    seated = []
    for entrant, trials in zip(entrants, tried(entrants, maps, model, options), strict=True):
        if trials and (exclusion := exclusion_after(trials)):
            excluded.append(exclusion)
        else:
            seated.append(tuple(each.player for each in trials) or (entrant, entrant))
    for each in excluded:
        if each.label in saved_digests:
            raise InputError(f"it has played in the saved tournament, but is now unfit: {each}", source=each.label)
    if len(seated) < len(game.seats):
        raise InputError("\n".join(["too few entrants can play", *(f"{each.label}: {each}" for each in excluded)]))
    pairings = _pairings(seated, maps, evolve(model, is_in_tournament=True))
    named = files_of_players(*(each.text for each in entries if excluded))  # no pairing names an excluded entrant
    files = {*(str(each.roster) for each in entries if each.roster), *named}
    return Scenario(NAME, pairings, is_tournament=True, excluded=tuple(excluded), files=tuple(files))


def _saved_tournament(options: RunOptions) -> tuple[int | None, dict[str, str]]:
    """Its seed, and the fingerprint of each entrant by name."""
    if not (options.go_on and options.save and os.path.exists(options.save)):
        return None, {}
    with open_run(options.save) as run:
        if not (run.scenarios and run.scenarios[0].is_tournament):
            raise InputError("the file holds a run that is no tournament", source=str(options.save))
        digests = {each.pairing.players[HUMAN].label: each.details.players[HUMAN].code for each in run.stored}
        return run.pairings[0].seed, digests


def _check_size(game: AnyGame, entrants: int, maps: int) -> None:
    if entrants < 2:
        raise InputError(f"a tournament needs two or more entrants; `simulator list players` has those of {game.name}")
    if (pairings := maps * entrants * (entrants - 1 if len(game.seats) > 1 else 1)) > limits.PAIRINGS:
        cause = f"{entrants:,} entrants on {counted(maps, 'map')} make {pairings:,} pairings"
        raise InputError(f"{cause}, which is more than the limit of {limits.PAIRINGS:,}")


def _pairings(seated: Sequence[Seated], maps: Sequence[MapSpec], model: Pairing) -> tuple[Pairing, ...]:
    """Every pairing has the same number of matches, so that each rival counts alike."""
    if len(model.game.seats) > 1:
        meetings = [(human[HUMAN], bot[BOT]) for human, bot in permutations(seated, 2)]
    else:
        meetings = [(each[HUMAN], Nobody()) for each in seated]
    return tuple(
        evolve(model, number=index + 1, first_match=index * model.matches + 1, map=map, players=players)
        for index, (map, players) in enumerate(product(maps, meetings))
    )
