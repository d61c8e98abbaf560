"""The inherited tests fail for a game that breaks the contract."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

from simulator.testing import inherited
from tests.plug_ins import NIM, edited
from tests.support import ROOT

SECRET = Path(ROOT, "tests", "games", "secret_card.py").read_text()
OPENING = "Reply(card_of(hands, state.seat), state.said)"
SILENT = ("Reply(card_of(hands, state.seat), say.code)", "Reply(0, say.code)")  # only the opening tells the card
LEAK = "the bot's opening tells what was dealt to the human"


@pytest.fixture
def game_from(monkeypatch):
    def load(source, *replacements):
        monkeypatch.setitem(sys.modules, "plug_in", module := ModuleType("plug_in"))
        module._set = object.__setattr__
        exec(edited(source, *replacements), vars(module))
        monkeypatch.setattr("simulator.match.match.find_game", lambda name: module.GAME)
        return module.GAME

    return load


@pytest.mark.parametrize(
    "replacements",
    [
        [],
        [SILENT],
        [(OPENING, "Reply(hands.human + 4 * hands.bot, 0)")],  # open cards
        [("if seat == HUMAN", "if seat == BOT")],  # each seat sees only the other's card, in every reply
    ],
)
def test_sound_openings_pass(game_from, replacements):
    inherited.test_each_seat_gets_its_own_opening(game_from(SECRET, *replacements))


@pytest.mark.parametrize(
    ("replacements", "message"),
    [
        ([(OPENING, "Reply(hands.human, state.said)")], LEAK),
        ([(OPENING, "Reply(hands.human, state.said)"), SILENT], LEAK),
        (
            [(OPENING, "Reply(card_of(hands, 1 - state.seat), 0)")],
            "the human's opening tells what was dealt to the bot",
        ),
        ([(OPENING, "Reply(card_of(hands, state.seat), hands.human)"), (", after {reply.said}", "")], "its text tells"),
    ],
)
def test_an_opening_that_is_wired_wrongly_fails(game_from, replacements, message):
    with pytest.raises(AssertionError, match=message):
        inherited.test_each_seat_gets_its_own_opening(game_from(SECRET, *replacements))


@pytest.mark.parametrize(
    ("test", "old", "new", "message"),
    [
        ("it_reads_its_own_set_up_back", "Maps(", "Maps(setup_to_json=lambda heap: {'n': 1}, ", "own set-up back"),
        ("it_reads_its_own_set_up_back", "Maps(", "Maps(setup_from_json=lambda data: Heap(7), ", "own set-up back"),
        ("the_seats_take_turns_if_it_promises_so", "1 - state.seat", "HUMAN", "alternation"),
        ("nothing_happens_after_the_end", "if state.outcome:", "if False:", "changes a game that is over"),
        ("changes_are_what_changed_in_the_documented_state", "  reduce=", "  changes=lambda *_: {}, reduce=", "wrong"),
        ("a_reducer_never_changes_its_input", "    outcome =", "    _set(state, 'seat', 0); outcome =", "its input"),
    ],
)
def test_other_breaches_fail(game_from, test, old, new, message):
    with pytest.raises(AssertionError, match=message):
        getattr(inherited, f"test_{test}")(game_from(NIM, (old, new)))
