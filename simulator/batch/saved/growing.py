"""Fits the scenarios of a command onto a saved run that holds a part of them. Nothing saved changes its number."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from attrs import evolve

from simulator.batch.saved.reading import SavedRun
from simulator.batch.saved.rows import StoredPairing, details_of, map_json
from simulator.batch.scenarios.plan import Addition, Pairing, Scenario
from simulator.core.errors import InputError, quoted
from simulator.core.text import counted


def grown(saved: SavedRun, scenarios: Sequence[Scenario]) -> list[Scenario]:
    """The scenarios, with the numbers that the file gives their pairings and matches. What is new is numbered last."""
    wanted = dict(_identified(scenarios))
    fitted: dict[Pairing, Pairing] = {}
    equal_maps: set[tuple[int, int]] = set()
    for identity, old in _identified(saved.scenarios):
        if not (new := wanted.get(identity)):
            raise other_run(saved, f"it has {old.title} in {old.scenario}, which this command leaves out")
        played = saved.counts[old.number]
        matches = max(new.matches, played) if new.is_fixed else new.matches
        if played > matches:
            raise other_run(saved, f"it has {counted(played, 'match', 'matches')} of {old.title}, not {matches:,}")
        if difference := _difference(saved.stored[old.number - 1], new, equal_maps):
            raise other_run(saved, difference)
        kept = evolve(new, number=old.number, first_match=old.first_match, additions=old.additions, matches=matches)
        fitted[new] = kept.shortened(min(old.matches, matches))

    numbers = count(len(fitted) + 1)
    next_match = max(each.match_number(each.matches - 1) for each in fitted.values()) + 1
    for new in wanted.values():
        if new not in fitted:
            fitted[new] = evolve(new, number=next(numbers), first_match=next_match)
            next_match += new.matches
        elif new.matches > (kept := fitted[new]).matches:
            goes_on = kept.match_number(kept.matches) == next_match
            additions = kept.additions if goes_on else (*kept.additions, Addition(kept.matches, next_match))
            fitted[new] = evolve(kept, matches=new.matches, additions=additions)
            next_match += new.matches - kept.matches
    return [evolve(scenario, pairings=tuple(fitted[each] for each in scenario.pairings)) for scenario in scenarios]


def other_run(saved: SavedRun, difference: str) -> InputError:
    return InputError(f"the file holds a different run: {difference}", source=str(saved.file.path))


def _identified(scenarios: Sequence[Scenario]) -> Iterator[tuple[object, Pairing]]:
    """Files in two folders may give two scenarios one name."""
    namesakes: Counter[str] = Counter()
    for scenario in scenarios:
        namesakes[scenario.name] += 1
        for pairing in scenario.pairings:
            yield (scenario.name, namesakes[scenario.name], *pairing.labels.values()), pairing


def _difference(stored: StoredPairing, new: Pairing, equal_maps: set[tuple[int, int]]) -> str | None:
    """`equal_maps` spares comparing a large map once for each of its pairings."""
    old = stored.pairing
    settings = {"game": (old.game_name, new.game_name), "seed": (old.seed, new.seed)}
    for key, (was, now) in (settings | {"max_turns": (old.max_turns, new.max_turns)}).items():
        if was != now:
            return f"its {key} is {quoted(was)}, not {quoted(now)}"
    if (maps := (id(old.map.map), id(new.map.map))) not in equal_maps and map_json(old) != map_json(new):
        return f"in {old.title}, the map has changed"
    equal_maps.add(maps)
    before, details = stored.details, details_of(new, [player.code for player in stored.details.players])
    if before.players != details.players:
        return f"in {old.title}, a player's code has changed"
    if (before.commands, before.outcomes) != (details.commands, details.outcomes):
        return f"in {old.title}, the game has changed"
    return None
