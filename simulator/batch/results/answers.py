"""The answer that a summary or a report opens with, as plain data: a sentence, and the standings behind it."""

from collections.abc import Sequence
from itertools import combinations, groupby

from attrs import frozen

from simulator.batch.results import wording
from simulator.batch.results.comparisons import Comparison
from simulator.batch.results.scoreboard import PLAYER, Scoreboard
from simulator.batch.results.statistics import Estimate
from simulator.batch.results.tally import Tally
from simulator.batch.results.totals import Results
from simulator.batch.scenarios.plan import Pairing, Scenario
from simulator.core.game import BOT, HUMAN, SEATS
from simulator.core.text import counted

MOST_NAMED = 4  # in one sentence


@frozen
class Standing:
    name: str
    score: Estimate  # its share of wins
    matches: int
    rank: int  # by score, from 1; equal scores share one
    possible_ranks: tuple[int, int] | None = None  # the best and the worst that the data allows
    verdict: str | None = None  # in place of those under --until-clear: against the first alternative

    @property
    def is_rank_open(self) -> bool:
        return len(set(self.possible_ranks or ())) > 1

    @property
    def rank_text(self) -> str:
        best, worst = self.possible_ranks or (self.rank, self.rank)
        return str(best) if best == worst else f"{best}–{worst}"


@frozen
class Answer:
    sentence: str
    key: str = ""  # what is ranked: "map", "human", "bot", or "player" where the same players take both seats
    measure: str = ""  # what the scores are, such as "bot wins"
    standings: tuple[Standing, ...] = ()  # the best first

    @property
    def needs_table(self) -> bool:
        """The sentence says all about two."""
        return len(self.standings) > 2


def answers_of(results: Results, scenario: Scenario) -> list[Answer]:
    """Usually one. There are more where both seats have players to rank, and none before the first match."""
    if not (tallies := results.tallies_of(scenario)):
        return []
    if len(scenario.pairings) == 1 and not scenario.is_tournament:
        return [Answer(_one_pairing(tallies[0]))]
    if scenario.margin is None:
        answers = [_ranking(board, scenario, results.answer_risk) for board in results.scoreboards_of(scenario)]
    else:
        groups = groupby(results.comparisons_of(scenario), lambda each: (each.key, each.first))
        answers = [_verdicts(list(group), scenario, results) for _, group in groups]
    return [each for each in answers if each] or [Answer("There is no answer yet: too few matches have been played.")]


def _one_pairing(tally: Tally) -> str:
    pairing = tally.pairing
    map, human, bot = pairing.labels.values()
    where = f"against {bot} on {map}" if pairing.has_bot else f"on {map}"
    if tally.matches == 1 or pairing.is_fixed:
        return f"{human} {where}: {wording.only_result(tally)}."
    if pairing.has_bot and human == bot:
        human, bot, where = "The human", "the bot", f"with {bot} in both seats on {map}"
    decimals, wins = wording.decimals_for(tally.matches), tally.win_share(HUMAN)
    share = f"{wording.percent(wins.value, decimals)} of {tally.matches:,} matches ({wording.interval(wins, decimals)})"
    rival = f", and {bot} wins {wording.percent(tally.win_share(BOT).value, decimals)}" if pairing.has_bot else ""
    return f"{human} wins {share} {where}{rival}."


def _ranking(board: Scoreboard, scenario: Scenario, risk: float) -> Answer | None:
    if not board.seeds:
        return None
    scores = [board.share(row) for row in range(len(board.names))]
    order = sorted(range(len(scores)), key=lambda row: -scores[row].value)
    best, worst = dict.fromkeys(order, 1), dict.fromkeys(order, len(order))
    for ahead, behind in combinations(order, 2):
        if board.lead(ahead, behind, risk).low > 0:
            best[behind], worst[ahead] = best[behind] + 1, worst[ahead] - 1
    ranks = _ranks(scores)
    standings = [
        Standing(board.names[row], scores[row], board.matches(row), ranks[row], (best[row], worst[row]))
        for row in order
    ]
    leads = {board.names[row]: board.lead(order[0], row, risk) for row in order[1:]}
    words = _Words(board.key, board.seat)
    pooled = [counted(len(scenario.names(key)), key) for key in scenario.varying if not words.covers(key)]
    scope = words.role + (f" {'and' if board.key == PLAYER else 'over'} {' and '.join(pooled)}" if pooled else "")
    if len(standings) == 1:
        sentence = f"{standings[0].name} is the only entrant that could play."
    elif len(standings) == 2:
        sentence = _one_against_another(words, scope, standings, leads[standings[1].name])
    else:
        sentence = _leader(words, scope, standings[0].name, leads)
    if board.leaves_matches_out:
        sentence += f" This counts the {counted(board.seeds, 'seed')} that every pairing has played."
    return Answer(sentence, board.key, words.measure, tuple(standings))


@frozen
class _Words:
    """A player has wins of its own. A map is judged by the human's, and so is a choice of bots that includes none."""

    key: str
    seat: int

    @property
    def is_player(self) -> bool:
        return self.key in (PLAYER, SEATS[self.seat])

    @property
    def role(self) -> str:
        return " over both seats" if self.key == PLAYER else f" as the {self.key}" if self.is_player else ""

    @property
    def measure(self) -> str:
        return "wins" if self.key == PLAYER else f"{SEATS[self.seat]} wins"

    def covers(self, key: str) -> bool:
        return key == self.key or (self.key == PLAYER and key in SEATS)

    def place(self, name: str) -> str:
        return name if self.is_player else f"{'on' if self.key == 'map' else 'against'} {name}"

    def wins(self, name: str, how_often: str) -> str:
        return f"{name} wins {how_often}" if self.is_player else f"The human wins {how_often} {self.place(name)}"


def _one_against_another(words: _Words, scope: str, standings: Sequence[Standing], lead: Estimate) -> str:
    ahead, behind = standings
    decimals = wording.decimals_for(max(ahead.matches, behind.matches))
    shares = " against ".join(wording.percent(each.score.value, decimals) for each in standings)
    if lead.low > 0:
        claim = f"{words.wins(ahead.name, 'more often')} than {words.place(behind.name)}{scope}"
    else:
        claim = f"There is no {'' if lead.is_exact else 'clear '}difference in {words.measure} between "
        claim += f"{ahead.name} and {behind.name}{scope if words.key == PLAYER else scope.removeprefix(words.role)}"
    if lead.is_exact:
        return f"{claim}: {shares}, with nothing left to chance."
    verdict = "is beyond chance" if lead.low > 0 else "could be chance"
    return f"{claim}: {shares}. The gap of {wording.points(lead, decimals)} {verdict}."


def _leader(words: _Words, scope: str, name: str, leads: dict[str, Estimate]) -> str:
    claim = f"{words.wins(name, 'most often')}{scope}"
    if all(lead.value == 0 for lead in leads.values()):
        return f"All {len(leads) + 1:,} are level in {words.measure}{scope.removeprefix(words.role)}."
    if close := [other for other, lead in leads.items() if lead.low <= 0]:
        if all(leads[other].value == 0 for other in close):
            return f"{claim}, level with {_listed(close, 'others')}."
        return f"There is no clear leader. {claim}, but the gap to {_listed(close, 'others')} could be chance."
    is_exact = all(lead.is_exact for lead in leads.values())
    return f"{claim}, {'with nothing left to' if is_exact else 'beyond'} chance."


def _verdicts(comparisons: Sequence[Comparison], scenario: Scenario, results: Results) -> Answer:
    """Of the alternatives that are compared with one first pairing."""
    key, first = comparisons[0].key, comparisons[0].first
    words = _Words(key, comparisons[0].seat)
    shared = ", ".join(f"{other} {first.labels[other]}" for other in scenario.varying if other != key)
    baseline = first.labels[key] + (words.role or " for the human") + (f" ({shared})" if shared else "")
    within = f"within {scenario.margin:g} point{'' if scenario.margin == 1 else 's'}"
    if len(comparisons) == 1:
        only = comparisons[0]
        phrases = {"same": f"{within} of", "open": "not yet clearly different from"}
        gap = wording.points(only.wins(), wording.decimals_for(only.matches))
        sentence = f"{only.second.labels[key]} is {phrases.get(only.verdict, f'{only.verdict} than')} {baseline}"
        sentence += ", so they count as the same" if only.verdict == "same" else ""
        sentence += f": {gap} in wins, after {counted(only.matches, 'match', 'matches')}"
    else:
        phrases = {"better": "better", "worse": "worse", "same": f"the same {within}", "open": "still open"}
        clauses = [
            f"{_listed(names, f'{key}s')} {'is' if len(names) == 1 else 'are'} {phrase}"
            for verdict, phrase in phrases.items()
            if (names := [each.second.labels[key] for each in comparisons if each.verdict == verdict])
        ]
        sentence = f"Compared with {baseline}, {'; '.join(clauses)}"
    verdicts: dict[Pairing, str | None] = {first: None, **{each.second: each.verdict for each in comparisons}}
    tallies = [results.tally_of(pairing) for pairing in verdicts]
    scores = [tally.win_share(words.seat) for tally in tallies]
    standings = [
        Standing(tally.pairing.labels[key], score, tally.matches, rank, verdict=verdicts[tally.pairing])
        for tally, score, rank in zip(tallies, scores, _ranks(scores), strict=True)
    ]
    return Answer(f"{sentence}.", key, words.measure, tuple(sorted(standings, key=lambda each: each.rank)))


def _ranks(scores: Sequence[Estimate]) -> list[int]:
    values = sorted((round(score.value, 12) for score in scores), reverse=True)
    return [values.index(round(score.value, 12)) + 1 for score in scores]


def _listed(names: Sequence[str], plural: str) -> str:
    if len(names) > MOST_NAMED:
        return f"{len(names):,} {plural}"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
