"""The rows of a pairing's table of outcomes, where a forfeit is a win of the other seat."""

from attrs import frozen

from simulator.batch.results.statistics import Estimate, wilson
from simulator.batch.results.tally import Tally
from simulator.batch.results.winners import winner_of
from simulator.core.game import FORFEIT, FORFEIT_CODE, NO_SEAT, SEATS


@frozen
class OutcomeRow:
    name: str
    wording: str
    winner: str  # a seat, or "nobody"
    matches: int
    estimate: Estimate
    example: int  # a match's number


def outcome_rows(tally: Tally) -> list[OutcomeRow]:
    """The commonest first."""
    rows = [
        OutcomeRow(
            *(share.ending.name, share.ending.wording, _name(winner_of(tally.pairing, int(share.example.outcomes[0])))),
            *(share.matches, share.estimate, tally.number_of(share.example)),
        )
        for share in tally.shares
        if share.ending is not FORFEIT
    ]
    rows += [_forfeits(tally, seat) for seat in range(len(SEATS)) if tally.forfeits_by(seat)]
    return sorted(rows, key=lambda row: -row.matches)


def _forfeits(tally: Tally, seat: int) -> OutcomeRow:
    winner, matches = winner_of(tally.pairing, FORFEIT_CODE, seat), tally.forfeits_by(seat)
    wording = f"{SEATS[seat]} failed" + ("" if winner == NO_SEAT else f", so the {SEATS[winner]} won")
    first = min(each.match for each in tally.forfeits.values() if each.seat == seat)
    return OutcomeRow(FORFEIT.name, wording, _name(winner), matches, wilson(matches, tally.matches), first)


def _name(seat: int) -> str:
    return "nobody" if seat == NO_SEAT else SEATS[seat]
