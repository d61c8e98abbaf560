"""A tournament's standings and its cross-table, as plain data."""

from collections import defaultdict

from attrs import frozen

from simulator.batch.results.answers import Standing, answers_of
from simulator.batch.results.records import Record
from simulator.batch.results.statistics import Estimate
from simulator.batch.results.totals import Results
from simulator.batch.scenarios.plan import Scenario
from simulator.core.game import Json


@frozen
class Entrant:
    standing: Standing
    by_seat: dict[str, Estimate]  # its share of wins
    record: Record

    @property
    def name(self) -> str:
        return self.standing.name


def entrants_of(results: Results, scenario: Scenario) -> list[Entrant]:
    """The best first. There are none until every pairing has played."""
    standings = [standing for answer in answers_of(results, scenario) for standing in answer.standings]
    by_seat: dict[str, dict[str, Estimate]] = defaultdict(dict)
    for board in results.seat_boards_of(scenario):
        if board.seeds:
            for row, name in enumerate(board.names):
                by_seat[name][board.key] = board.share(row)
    records = results.records[scenario].by_entrant()
    return [Entrant(each, by_seat[each.name], records[each.name]) for each in standings]


def standings_as_json(results: Results) -> list[Json]:
    """The seed is null until the last match has been played."""
    [scenario] = results.scenarios
    is_complete = results.matches == results.planned
    run = {"complete": is_complete, "seed": scenario.pairings[0].seed if is_complete else None}
    rows = {each.name: _as_json(each) for each in entrants_of(results, scenario)}
    rows = rows or {name: _unranked(name, None) for name in scenario.names("human")}
    excluded = [_unranked(each.label, str(each)) for each in scenario.excluded]
    return [row | run for row in (*rows.values(), *excluded)]


def _as_json(entrant: Entrant) -> Json:
    standing, record = entrant.standing, entrant.record
    return _unranked(entrant.name, None) | {
        "rank": standing.rank,
        **_score(standing.score),
        "matches": standing.matches,
        "forfeits": record.forfeits,
        "draws": record.draws,
        "possible_ranks": standing.possible_ranks,
        "seats": {seat: _score(share) for seat, share in entrant.by_seat.items()},
        "against": {name: round(each.share, 9) for name, each in record.against.items()},
        "maps": {name: round(each.share, 9) for name, each in record.on.items()},
    }


def _unranked(name: str, exclusion: str | None) -> Json:
    place = {"rank": None, "player": name, "score": None, "interval": None}
    counts = {"matches": 0, "forfeits": 0, "draws": 0}
    return {**place, **counts, "excluded": exclusion, "possible_ranks": None, "seats": {}, "against": {}, "maps": {}}


def _score(share: Estimate) -> Json:
    return {"score": round(share.value, 9), "interval": [round(share.low, 9), round(share.high, 9)]}
