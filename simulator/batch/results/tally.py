"""What a pairing's matches came to. It takes the same memory however many there are."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np
from attrs import define, evolve, frozen

from simulator.batch.results.lengths import LengthCounts
from simulator.batch.results.movers import in_alternation
from simulator.batch.results.statistics import Estimate, wilson
from simulator.batch.results.winners import winner_of
from simulator.batch.scenarios.expectations import Expectation
from simulator.batch.scenarios.plan import Pairing
from simulator.batch.work.unpacking import folded
from simulator.core.answer_times import AnswerTimes
from simulator.core.game import BOT, FORFEIT, FORFEIT_CODE, SEATS, Ending, Json
from simulator.core.text import counted
from simulator.storage.chunk import Chunk, Incident


@frozen
class Share:
    ending: Ending
    matches: int
    estimate: Estimate
    example: Chunk  # the first match with this outcome


@define
class Check:
    expectation: Expectation
    hits: int = 0
    first_miss: str | None = None


@define
class IncidentCount:
    """A kind of thing that an outside player did, how often, and its first time."""

    seat: int
    match: int
    text: str
    count: int = 0


class Tally:
    def __init__(self, pairing: Pairing) -> None:
        self.pairing = pairing
        self.matches = 0
        self.turns = 0
        self.is_clear = False  # all its comparisons are decided, so it needs no more matches
        self.lengths = LengthCounts()
        self.checks = [Check(expectation) for expectation in pairing.expectations]
        self.forfeits: dict[tuple[int, str], IncidentCount] = {}  # by seat and reason; the text is the details
        self.invalid: dict[int, IncidentCount] = {}  # by seat
        self.extra: dict[int, IncidentCount] = {}  # lines beyond one for each GO, by seat
        self.answer_times: defaultdict[int, AnswerTimes] = defaultdict(AnswerTimes)  # by seat
        self._counts: Counter[int] = Counter()
        self._by_the_bot: Counter[int] = Counter()  # how often it had the last turn, by outcome
        self._examples: dict[int, Chunk] = {}

    def add(self, chunk: Chunk) -> None:
        self.matches += len(chunk)
        self.turns += int(chunk.lengths.sum(dtype=np.int64))
        self.lengths.add(chunk.lengths)
        counts = np.bincount(chunk.outcomes)
        for code in np.flatnonzero(counts).tolist():
            self._counts[code] += int(counts[code])
            if code not in self._examples:
                example = chunk.only(int(np.argmax(chunk.outcomes == code)))
                # Other players give the same events again whenever they are wanted.
                self._examples[code] = example if self.pairing.has_external_player else evolve(example, events=None)
        for code in self._contested:
            movers = in_alternation(chunk.lengths[chunk.outcomes == code])
            self._by_the_bot[code] += int(np.count_nonzero(movers == BOT))
        for incident in chunk.incidents:
            self._add_incident(incident, self.number_of(chunk, incident.offset))
        for seat, times in chunk.answer_times.items():
            self.answer_times[seat] += times
        for check in self.checks:
            self._add_to_check(check, chunk)

    @property
    def shares(self) -> list[Share]:
        """The outcomes that happened, the commonest first."""
        endings = self.pairing.game.outcomes
        codes = sorted(self._counts, key=lambda code: (-self._counts[code], code))
        counts = self._counts
        return [
            Share(endings[code], counts[code], self._estimate(counts[code]), self._examples[code]) for code in codes
        ]

    @property
    def outcomes(self) -> dict[str, int]:
        return {share.ending.name: share.matches for share in self.shares}

    @property
    def last_moves(self) -> dict[str, tuple[int, int]]:
        """How often the human and the bot made each move that ends the game from either seat."""
        return {
            name: (self._counts[code] - self._by_the_bot[code], self._by_the_bot[code])
            for code, name in self._contested.items()
            if self._counts[code]
        }

    @property
    def _contested(self) -> Mapping[int, str]:
        alternation = self.pairing.game.alternation
        return alternation.last_moves if alternation and self.pairing.has_bot else {}

    @property
    def median(self) -> int:
        return self.lengths.percentile(50)

    @property
    def ninetieth_percentile(self) -> int:
        return self.lengths.percentile(90)

    @property
    def missing(self) -> int:
        return 0 if self.is_clear else self.pairing.matches - self.matches

    @property
    def is_complete(self) -> bool:
        return not self.missing

    @property
    def has_stray_forfeits(self) -> bool:
        return FORFEIT.name in self.outcomes and not self.pairing.allows_forfeits

    @property
    def passed(self) -> bool:
        return self.is_complete and not self.has_stray_forfeits and all(map(self.holds, self.checks))

    def wins(self, seat: int) -> int:
        counts = [(winner_of(self.pairing, code), count) for code, count in self._counts.items()]
        counts += [(winner_of(self.pairing, FORFEIT_CODE, each.seat), each.count) for each in self.forfeits.values()]
        return sum(count for winner, count in counts if winner == seat)

    def forfeits_by(self, seat: int) -> int:
        return sum(each.count for each in self.forfeits.values() if each.seat == seat)

    def win_share(self, seat: int) -> Estimate:
        return self._estimate(self.wins(seat))

    def holds(self, check: Check) -> bool:
        return check.expectation.holds(check.hits, self.matches)

    def number_of(self, chunk: Chunk, offset: int = 0) -> int:
        return self.pairing.match_number(chunk.first + offset)

    def as_json(self) -> Json:
        shares = self.shares
        return {
            "scenario": self.pairing.scenario,
            **self.pairing.labels,
            "matches": self.matches,
            "turns": self.turns,
            "outcomes": self.outcomes,
            "passed": self.passed,
            "complete": self.is_complete,
            "median_turns": self.median,
            "p90_turns": self.ninetieth_percentile,
            "intervals": {
                each.ending.name: [round(each.estimate.low, 9), round(each.estimate.high, 9)] for each in shares
            },
            "examples": {
                each.ending.name: {"match": self.number_of(each.example), "seed": int(each.example.seeds[0])}
                for each in shares
            },
            "expectations": [
                {"wanted": str(check.expectation), "matches": check.hits, "passed": self.holds(check)}
                for check in self.checks
            ],
            "forfeits": [
                {"by": SEATS[seat], "reason": reason, "matches": incidents.count}
                for (seat, reason), incidents in self.forfeits.items()
            ],
            "invalid_commands": _by_seat(self.invalid),
            **({"extra_lines": _by_seat(self.extra)} if self.extra else {}),
        }

    def _estimate(self, hits: int) -> Estimate:
        return Estimate.exact(hits / self.matches) if self.pairing.is_fixed else wilson(hits, self.matches)

    def _add_incident(self, incident: Incident, match: int) -> None:
        seat = incident.seat
        if incident.invalid:
            self.invalid.setdefault(seat, IncidentCount(seat, match, incident.invalid[0])).count += len(
                incident.invalid
            )
        if incident.extra_lines:
            self.extra.setdefault(seat, IncidentCount(seat, match, incident.first_extra)).count += incident.extra_lines
        if incident.forfeit:
            self.forfeits.setdefault((seat, incident.forfeit), IncidentCount(seat, match, incident.details)).count += 1

    def _add_to_check(self, check: Check, chunk: Chunk) -> None:
        expectation, endings = check.expectation, self.pairing.game.outcomes
        meets = np.ones(len(chunk), bool)
        if expectation.outcome:
            meets &= np.isin(chunk.outcomes, [code for code in endings if endings[code].name == expectation.outcome])
        if expectation.turns is not None:
            meets &= chunk.lengths == expectation.turns
        if expectation.turn:
            meets &= [self._reply(chunk, offset, expectation.turn) == expectation.reply for offset in range(len(chunk))]
        check.hits += int(meets.sum())
        if check.first_miss is None and not meets.all():
            offset = int(np.argmin(meets))
            what = (
                f"ended {endings[int(chunk.outcomes[offset])].name} after {counted(int(chunk.lengths[offset]), 'turn')}"
            )
            if expectation.turn and (reply := self._reply(chunk, offset, expectation.turn)) is not None:
                what = f"had the reply {json.dumps(reply, ensure_ascii=False)}, and {what}"
            check.first_miss = f"match {self.number_of(chunk, offset)} {what}"

    def _reply(self, chunk: Chunk, offset: int, turn: int) -> tuple[str, ...] | None:
        if chunk.lengths[offset] < turn:
            return None
        _, reply = folded(self.pairing, tuple(chunk.deals[offset].tolist()), chunk.events_of(offset)[:turn])
        return tuple(self.pairing.game.lines(reply))


def _by_seat(incidents: dict[int, IncidentCount]) -> Json:
    return {SEATS[seat]: {"count": each.count, "first": each.text} for seat, each in incidents.items()}
