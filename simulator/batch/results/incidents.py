"""What outside players did wrong, summed over their pairings."""

from attrs import define

from simulator.batch.results.tally import IncidentCount, Tally
from simulator.batch.results.totals import Results
from simulator.core.game import SEATS
from simulator.core.text import counted


@define
class IncidentGroup:
    """One kind of incident, of one player in one seat."""

    tally: Tally  # in which it came first
    first: IncidentCount
    reason: str = ""  # of a forfeit
    count: int = 0

    @property
    def who(self) -> str:
        return f"The {SEATS[self.first.seat]} {self.tally.pairing.players[self.first.seat].label}"

    @property
    def forfeit_sentence(self) -> str:
        return f"{self.who} forfeited {counted(self.count, 'match', 'matches')}: it {self.reason}."


def forfeits(results: Results) -> list[IncidentGroup]:
    return _grouped(
        [
            IncidentGroup(tally, each, reason)
            for tally in results.tallies
            for (_, reason), each in tally.forfeits.items()
        ]
    )


def invalid_commands(results: Results) -> list[IncidentGroup]:
    return _grouped([IncidentGroup(tally, each) for tally in results.tallies for each in tally.invalid.values()])


def extra_lines(results: Results) -> list[IncidentGroup]:
    return _grouped([IncidentGroup(tally, each) for tally in results.tallies for each in tally.extra.values()])


def _grouped(incidents: list[IncidentGroup]) -> list[IncidentGroup]:
    groups: dict[tuple[str, str], IncidentGroup] = {}
    for each in incidents:
        groups.setdefault((each.who, each.reason), each).count += each.first.count
    return list(groups.values())
