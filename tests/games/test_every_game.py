"""What holds for every registered game. A new game inherits these tests by being installed."""

import copy
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.core.errors import InputError
from simulator.core.game import NOBODY, differences
from simulator.core.registry import find_game, game_names
from simulator.match.header import MatchConfig
from simulator.match.match import Match, apply, played
from simulator.match.reading import read_whole
from simulator.match.recording import replay_bytes, replay_of
from simulator.storage.maps import read_map

every_game = pytest.mark.parametrize("name", game_names())


def draw_match(data, name):
    """A match of random commands, and the state after each turn as it was played."""
    game = find_game(name)
    has_bot = len(game.seats) > 1 and (not game.bot_is_optional or data.draw(st.booleans()))
    map = read_map(game, data.draw(st.sampled_from(list(game.maps.built_in)))).map
    seed, random = data.draw(st.integers(0, 10**15 - 1)), data.draw(st.randoms(use_true_random=True))
    config = MatchConfig(None, {"human": "keyboard", "bot": "keyboard" if has_bot else NOBODY})
    match = Match.begin(game, game.draw_setup(map, seed, has_bot), seed, config)
    lasting = [command for command in game.vocabulary.commands if command.lower() != "quit"]
    lines = random.choices(lasting, k=data.draw(st.integers(0, 600)))
    lines += data.draw(st.lists(st.sampled_from(list(game.vocabulary.commands)) | st.text(max_size=210), max_size=10))
    states = [match.timeline.state]
    for command in filter(None, [game.vocabulary.spell(line) for line in lines]):
        if not match.is_over:
            match = apply(match, played(command))
            states.append(match.timeline.state)
    return match, states


@every_game
@given(data=st.data())
def test_the_fold_of_every_prefix_is_the_live_state(name, data):
    match, states = draw_match(data, name)
    game, timeline = match.game, match.timeline
    state = game.start(timeline.setup)
    for turn, move in enumerate(timeline.moves, 1):
        state, _ = game.reduce(timeline.setup, state, game.vocabulary.event(move.command))
        assert state == states[turn]
    for turn in (0, timeline.turns, *range(0, timeline.turns, 51), *range(255, min(timeline.turns, 258))):
        assert timeline.state_at(turn) == states[turn]


@every_game
@given(data=st.data())
def test_a_reducer_never_changes_its_input(name, data):
    match, states = draw_match(data, name)
    setup, state = match.timeline.setup, data.draw(st.sampled_from(states))
    for event in match.game.vocabulary.events:
        before = pickle.dumps((setup, state, event))
        result = match.game.reduce(setup, state, event)
        assert pickle.dumps((setup, state, event)) == before
        assert hash(result) == hash(copy.deepcopy(result))
        assert pickle.loads(pickle.dumps(result)) == result


@every_game
@given(data=st.data())
def test_a_log_written_and_read_again_is_equal(name, data):
    match, _ = draw_match(data, name)
    Path("game.jsonl").write_bytes(b"".join(replay_bytes(match)))
    again = read_whole(Path("game.jsonl")).match
    assert list(replay_of(again)) == list(replay_of(match))
    assert (again.timeline.setup, again.timeline.state) == (match.timeline.setup, match.timeline.state)


@every_game
@given(data=st.data())
def test_changes_are_what_changed_in_the_documented_state(name, data):
    match, _ = draw_match(data, name)
    game, setup = match.game, match.timeline.setup
    for step in match.timeline.steps():
        described = [game.describe(setup, state) for state in (step.before, step.after)]
        assert game.changes(setup, step.before, step.after) == differences(*described)


@every_game
@given(data=st.data())
def test_nothing_happens_after_the_end(name, data):
    match, _ = draw_match(data, name)
    game = match.game
    while not match.is_over:
        match = apply(match, played(list(game.vocabulary.commands)[-1]))  # the built-in games list quitting last
        assert match.timeline.turns < 2000
    timeline = match.timeline
    for event in game.vocabulary.events:
        assert game.reduce(timeline.setup, timeline.state, event)[0] == timeline.state
    with pytest.raises(InputError, match="the game is over"):
        apply(match, played(next(iter(game.vocabulary.commands))))


@given(data=st.data())
def test_dungeon_gold_is_conserved_and_nobody_stands_in_a_wall(data):
    match, states = draw_match(data, "dungeon")
    setup = match.timeline.setup
    for state in states:
        facts = match.game.describe(setup, state)
        assert facts["human_gold"] + facts["bot_gold"] + len(facts["gold"]) == "".join(setup.board.rows).count("G")
        assert all(
            setup.board.rows[row][column] in ".GE" for row, column in filter(None, [facts["human"], facts["bot"]])
        )
