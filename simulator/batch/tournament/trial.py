"""Tries each outside entrant in each seat, so that a broken one neither stops a tournament nor holds it up."""

from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from attrs import define, evolve

from simulator.batch.running import RunOptions
from simulator.batch.scenarios.plan import ChunkRequest, Exclusion, Pairing
from simulator.batch.work.engines import choose_engines
from simulator.batch.work.scheduling import POLL_SECONDS
from simulator.batch.work.unpacking import match_of
from simulator.batch.work.workers import LocalWorkers, Workers, core_count
from simulator.core.errors import InputError
from simulator.core.game import BOT, HUMAN, SEATS, AnyGame
from simulator.core.registry import player_entries
from simulator.core.text import counted
from simulator.players.clock import SEES_LOAD
from simulator.players.external import Forfeit
from simulator.players.parsing import read_player
from simulator.players.specs import ConcedingSpec, PlayerSpec, ScriptSpec
from simulator.storage.chunk import Chunk
from simulator.storage.maps import MapSpec
lazy from simulator.batch.work.cluster import ClusterWorkers

# A seat is given up once its forfeits weigh this much, with no sound match among them.
MOST_STRIKES = 16
STRIKES_FOR_LATENESS = 4
STRIKES_FOR_SILENCE = 8  # a first answer is waited for longest
TRIAL_TURNS = 200
TRIALS_AT_ONCE = 8  # whatever the cores, since a silent entrant uses none


@define
class Trial:
    """Of one entrant in one seat, against a built-in player."""

    seat: int
    pairings: Sequence[Pairing]  # one for each map
    matches: int = 0
    strikes: int = 0
    has_answered: bool = False
    has_passed: bool = False
    forfeit: Forfeit | None = None  # the first
    refusal: str | None = None  # why it cannot start

    @property
    def entrant(self) -> PlayerSpec:
        return self.pairings[0].players[self.seat]

    @property
    def is_over(self) -> bool:
        return self.has_passed or self.refusal is not None or self.strikes >= MOST_STRIKES

    @property
    def request(self) -> ChunkRequest:
        return ChunkRequest(self.pairings[self.matches % len(self.pairings)], self.matches, 1, keeps_events=True)

    @property
    def player(self) -> PlayerSpec:
        """Who takes this seat in the tournament."""
        if self.has_passed or self.forfeit is None:
            return self.entrant
        reason = f"{self.forfeit.reason} in its trial as the {SEATS[self.seat]}, and so gives up that seat"
        return ConcedingSpec(self.entrant.label, reason, self.forfeit.details)

    def judge(self, result: Future[Chunk]) -> None:
        try:
            chunk = result.result()
        except InputError as error:
            if error.source != self.entrant.label:
                raise
            self.refusal = error.cause
            return
        match = match_of(self.request.pairing, chunk)
        has_answered = any(move.seat == self.seat for move in match.timeline.moves)
        self.matches, self.has_answered = self.matches + 1, self.has_answered or has_answered
        forfeits = [Forfeit(each.forfeit, each.details) for each in chunk.incidents if each.forfeit]
        if not forfeits:
            self.has_passed = has_answered or self.matches >= MOST_STRIKES  # a match may end before its first turn
            return
        self.forfeit = self.forfeit or forfeits[0]
        if forfeits[0].is_for_time:
            self.strikes += STRIKES_FOR_LATENESS if has_answered else STRIKES_FOR_SILENCE
        else:
            self.strikes += 1


def tried(
    entrants: Sequence[PlayerSpec], maps: Sequence[MapSpec], model: Pairing, options: RunOptions
) -> list[list[Trial]]:
    """For each entrant, a trial in each seat, with the settings of `model`. A built-in player or a script needs none.

    The seed is not the tournament's, which an entrant must not meet beforehand.
    """
    seats = range(len(model.game.seats))
    rivals = [_sparring_partner(model.game, seat) for seat in (HUMAN, BOT)]
    matches = model.matches * (len(entrants) - 1 if BOT in seats else 1)  # which decides whether a bot is compiled
    short = evolve(model, seed=0, matches=matches, max_turns=min(model.max_turns, TRIAL_TURNS), fresh=True)

    def trial(entrant: PlayerSpec, seat: int) -> Trial:
        players = (entrant, rivals[BOT]) if seat == HUMAN else (rivals[HUMAN], entrant)
        return Trial(seat, [evolve(short, map=map, players=players) for map in maps])

    trials = [[trial(each, seat) for seat in seats if each.has_process] for each in entrants]
    if any(trials):
        options.note(f"Trying {counted(sum(map(bool, trials)), 'entrant')}.")
        _hold([each for own in trials for each in own], options)
    return trials


def _sparring_partner(game: AnyGame, seat: int) -> PlayerSpec:
    """The game's default player. Where it has none, one that passes every turn with an invalid command."""
    if seat >= len(game.seats) or player_entries(game.name):
        return read_player(game, seat, None)
    return ScriptSpec("idle", ("?",), loops=True)


def _hold(trials: Sequence[Trial], options: RunOptions) -> None:
    pairings = [pairing for trial in trials for pairing in trial.pairings]
    typed = [each for each in pairings if each.has_only_typed_bots]
    engines = choose_engines(typed, options.compile, options.note, warn=lambda what_the_run_will_say: None)
    workers = _workers(pairings, options)
    try:
        under_way = {workers.submit(*engines.task(trial.request)): trial for trial in trials}
        while under_way:
            for result in wait(under_way, POLL_SECONDS, FIRST_COMPLETED).done:
                trial = under_way.pop(result)
                trial.judge(result)
                if not trial.is_over:
                    under_way[workers.submit(*engines.task(trial.request))] = trial
    finally:
        workers.close(is_done=all(trial.is_over for trial in trials))


def _workers(pairings: Sequence[Pairing], options: RunOptions) -> Workers:
    if options.cluster:
        return ClusterWorkers(options.cluster, pairings, options.note)
    return LocalWorkers(TRIALS_AT_ONCE if SEES_LOAD else options.workers or core_count(), uses_processes=False)


def exclusion_after(trials: Sequence[Trial]) -> Exclusion | None:
    """`trials` are those of one entrant."""
    label = trials[0].entrant.label
    if refusal := next((each.refusal for each in trials if each.refusal), None):
        reason, _, details = refusal.partition("\n")
        return Exclusion(label, reason, details)
    if (forfeit := trials[0].forfeit) and not any(each.has_answered or each.has_passed for each in trials):
        return Exclusion(label, f"never answered: it {forfeit.reason}", forfeit.details)
    return None
