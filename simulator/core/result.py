"""How a match ended, and who won it. Live play, batches and environments all ask `result_of`, which compiles."""

from attrs import frozen

from simulator.core.game import FORFEIT_CODE, HUMAN, NO_SEAT, TIMEOUT_CODE, UNFINISHED_CODE


@frozen
class Result:
    outcome: int  # a key of `Game.outcomes`
    winner: int = NO_SEAT
    loser: int = NO_SEAT  # a human who plays alone can lose to nobody
    forfeiter: int = NO_SEAT

    def score(self, seat: int) -> int:
        """1 for a win, -1 for a loss, and else 0."""
        return 1 if seat == self.winner else -1 if seat == self.loser else 0


UNDECIDED, TIMED_OUT = Result(UNFINISHED_CODE), Result(TIMEOUT_CODE)


def result_of(losers: bytes, has_bot: bool, outcome: int, is_at_limit: bool, forfeiter: int) -> Result:
    """`losers` is the game's table, `outcome` is the state's, and `forfeiter` is the seat that failed or `NO_SEAT`."""
    if outcome:
        loser, forfeiter = losers[outcome], NO_SEAT
    elif forfeiter != NO_SEAT:
        outcome, loser = FORFEIT_CODE, forfeiter
    else:
        return TIMED_OUT if is_at_limit else UNDECIDED
    has_winner = loser != NO_SEAT and (has_bot or loser != HUMAN)
    return Result(outcome, 1 - loser if has_winner else NO_SEAT, loser, forfeiter)
