"""What must hold of every game. Each test takes the game, and raises an `AssertionError` that says what is wrong."""

import copy
import json
import pickle
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import HUMAN, NOBODY, AnyGame, differences
from simulator.match.header import MatchConfig
from simulator.match.match import Match, apply, played
from simulator.match.reading import read_whole
from simulator.match.recording import replay_bytes
from simulator.storage.maps import read_map
from simulator.storage.replay_format import encode_line
from simulator.testing.openings import misdirected_opening, untold_secret

GameTest = Callable[[AnyGame], None]
TESTS: list[GameTest] = []

LONGEST_GAME = 600

_SETTINGS = settings(
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=False,
    phases=(Phase.generate, Phase.shrink),
)


@st.composite
def starts(draw: st.DrawFn, game: AnyGame) -> Match:
    """A match before its first turn, on a built-in map."""
    has_bot = len(game.seats) > 1 and (not game.bot_is_optional or draw(st.booleans()))
    map = read_map(game, draw(st.sampled_from(list(game.maps.built_in)))).map
    seed = draw(st.integers(0, limits.SEEDS - 1))
    config = MatchConfig(None, {"human": "keyboard", "bot": "keyboard" if has_bot else NOBODY})
    return Match.begin(game, game.draw_setup(map, seed, has_bot), seed, config)


@st.composite
def histories(draw: st.DrawFn, game: AnyGame) -> list[Match]:
    """A match of random commands, invalid ones too, as it stood at the start and after each turn."""
    history, random = [draw(starts(game))], draw(st.randoms(use_true_random=True))
    commands, lasting_turns = list(game.vocabulary.commands), draw(st.integers(0, LONGEST_GAME))
    while len(history) <= lasting_turns and not history[-1].is_over:
        for command in random.sample(commands, len(commands)):  # or most games would be given up at once
            if not (match := apply(history[-1], played(command))).is_over:
                break
        history.append(match)
    lines = draw(st.lists(st.sampled_from(commands) | st.text(max_size=limits.COMMAND_LENGTH + 10), max_size=10))
    for command in filter(None, map(game.vocabulary.spell, lines)):
        if not history[-1].is_over:
            history.append(apply(history[-1], played(command)))
    return history


def _inherited(test: GameTest) -> GameTest:
    TESTS.append(test)
    return test


def _of_random_games(check: Callable[[AnyGame, list[Match]], None]) -> GameTest:
    @wraps(check, assigned=("__name__", "__doc__"))
    def test(game: AnyGame) -> None:
        @_SETTINGS
        @given(histories(game).map(_History))
        def holds(history: _History) -> None:
            check(game, history)

        holds()

    return _inherited(test)


class _History(list[Match]):
    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """How Hypothesis prints the game that failed."""
        commands = [move.command for move in self[-1].timeline.moves]
        printer.text(f"set-up {self[0].header.setup}, commands {commands}")


@_of_random_games
def test_it_reads_its_own_set_up_back(game: AnyGame, history: list[Match]) -> None:
    recorded, setup = json.loads(encode_line(history[0].header.setup)), history[0].timeline.setup
    advice = "give Maps a setup_from_json that undoes setup_to_json"
    try:
        again = game.read_setup(recorded)
    except InputError as error:
        raise AssertionError(f"{game.name} cannot read its own set-up back ({error}); {advice}") from None
    assert again == setup, f"{game.name} reads its own set-up back as another; {advice}"


@_of_random_games
def test_the_fold_of_every_prefix_is_the_live_state(game: AnyGame, history: list[Match]) -> None:
    timeline = history[-1].timeline
    state = game.start(timeline.setup)
    for turn, move in enumerate(timeline.moves, 1):
        state, _ = game.reduce(timeline.setup, state, game.vocabulary.event(move.command))
        assert state == history[turn].timeline.state, f"turn {turn} gives another state when it is played again"
    for turn in (*range(0, timeline.turns, 51), *range(255, min(timeline.turns, 258))):
        assert timeline.state_at(turn) == history[turn].timeline.state


@_of_random_games
def test_a_reducer_never_changes_its_input(game: AnyGame, history: list[Match]) -> None:
    for match in (history[0], history[len(history) // 2], history[-1]):
        setup, state = match.timeline.setup, match.timeline.state
        for event in dict.fromkeys(game.vocabulary.events):
            before = pickle.dumps((setup, state, event))
            result = game.reduce(setup, state, event)
            assert pickle.dumps((setup, state, event)) == before, f"reduce changed its input on {event}"
            assert hash(result) == hash(copy.deepcopy(result)), "states and replies must be values"
            assert pickle.loads(pickle.dumps(result)) == result, "states and replies must be values"


@_of_random_games
def test_a_log_written_and_read_again_is_equal(game: AnyGame, history: list[Match]) -> None:
    match = history[-1]
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.jsonl")
        path.write_bytes(written := b"".join(replay_bytes(match)))
        again = read_whole(path).match
    assert b"".join(replay_bytes(again)) == written
    assert again.timeline.state == match.timeline.state


@_of_random_games
def test_changes_are_what_changed_in_the_documented_state(game: AnyGame, history: list[Match]) -> None:
    setup = history[0].timeline.setup
    for step in history[-1].timeline.steps():
        expected = differences(game.describe(setup, step.before), game.describe(setup, step.after))
        assert game.changes(setup, step.before, step.after) == expected, f"changes is wrong at turn {step.turn}"


@_of_random_games
def test_nothing_happens_after_the_end(game: AnyGame, history: list[Match]) -> None:
    setup, events = history[0].timeline.setup, dict.fromkeys(game.vocabulary.events)
    for match in history[-3:]:
        for last, _ in (game.reduce(setup, match.timeline.state, event) for event in events):
            if last.outcome:
                assert last.outcome in game.endings, f"the outcome {last.outcome} is no key of endings"
                for event in events:
                    assert game.reduce(setup, last, event)[0] == last, f"{event} changes a game that is over"


@_of_random_games
def test_the_seats_take_turns_if_it_promises_so(game: AnyGame, history: list[Match]) -> None:
    if game.alternation:
        seat, has_bot = HUMAN, history[0].config.has_bot
        for step in history[-1].timeline.steps():
            assert step.seat == seat, f"turn {step.turn} belongs to another seat than alternation promises"
            has_bot &= step.command != game.alternation.leaving
            seat = 1 - seat if has_bot else HUMAN


@_inherited
def test_each_seat_gets_its_own_opening(game: AnyGame) -> None:
    if problem := misdirected_opening(game) or untold_secret(game):
        raise AssertionError(problem)
