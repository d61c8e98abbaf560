"""What the games draw, whichever display shows it."""

import re
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import force_setattr

from simulator.core.frames import CELL_WIDTH, Tone, picture_of
from simulator.core.game import BOT, HUMAN
from simulator.core.registry import find_game, game_names
from simulator.export.game import export_game
from simulator.match.header import MatchConfig
from simulator.match.match import Match, apply, played
from simulator.match.recording import branch_of
from simulator.match.views import View, views_of
from simulator.storage.maps import read_map
from simulator.ui.camera import Camera
from simulator.ui.console import Console
from simulator.ui.end_screen import print_ending
from simulator.ui.frame_history import histories_of
from simulator.ui.overview import overview
from simulator.ui.printer import Printer
from simulator.ui.theme import load_theme
from tests.support import HALL, typed, write
from tests.ui.helpers import CLASSIC_WIN, FAR_APART, plain, recorded, session_of, whole


def history_of(match, seat):
    return histories_of([View(match, seat)])[0]


def last_drawing(match, seat):
    history = history_of(match, seat)
    return plain(whole(history, history.last))


def all_that_is_shown(history):
    frames = range(history.last + 1)
    pictures = [
        (whole(history, frame), history.facts(frame), history.log(frame, 3, is_numbered=True), history.happening(frame))
        for frame in frames
    ]
    return history.view.title, history.legend(history.last), history.view.closing(), pictures


def any_match(data, name):
    game = find_game(name)
    map = read_map(game, data.draw(st.sampled_from(list(game.maps.built_in)))).map
    setup = game.draw_setup(map, data.draw(st.integers(0, 999)), len(game.seats) > 1)
    match = Match.begin(
        game, setup, 0, MatchConfig(None, {"human": "a", "bot": "b" if len(game.seats) > 1 else "none"})
    )
    commands = [command for command in game.vocabulary.commands if command.lower() != "quit"]
    for command in data.draw(st.lists(st.sampled_from([*commands, "nonsense"]), min_size=20, max_size=60)):
        if not match.is_over:
            match = apply(match, played(command))
    return match


@pytest.mark.parametrize("name", game_names())
@given(data=st.data())
def test_seeking_back_shows_what_was_shown_at_the_time(name, data):
    match = any_match(data, name)
    assume(match.timeline.turns > 1)
    turn = data.draw(st.integers(1, match.timeline.turns - 1))  # from turn 1 on, both seats have had their opening
    uncut, cut = histories_of(views_of(match)), histories_of(views_of(branch_of(match, turn, match.config, None)))
    for history, then in zip(uncut, cut, strict=True):
        assert history.legend(history.frame_at(turn)) == then.legend(then.last)
        drawing = whole(history, history.frame_at(turn))
        assert drawing == whole(then, then.last)
        assert history.log(history.frame_at(turn), 5) == then.log(then.last, 5)
        assert {len(cell.text) for row in drawing for cell in row} == {CELL_WIDTH}


@given(data=st.data())
def test_the_walls_and_exits_that_a_seat_has_drawn_are_where_they_really_are(data):
    match = any_match(data, "dungeon")
    setup = match.header.setup
    for seat, (top, left) in ((HUMAN, setup["human"]), (BOT, setup["bot"])):
        history = history_of(match, seat)
        real = {(y, x): char for y, row in enumerate(setup["rows"]) for x, char in enumerate(row)}
        for y, row in zip(history.extent(history.last).rows, whole(history, history.last), strict=True):
            for x, cell in zip(history.extent(history.last).columns, row, strict=True):
                possible = {"█": "#", "E": "E", "G": "G", " ": "#.GE"}.get(cell.text[0], ".GE")
                assert real.get((top + y, left + x), "#") in possible


@pytest.mark.parametrize("name", game_names())
def test_every_key_sends_a_command_and_every_command_has_a_key(name):
    game = find_game(name)
    sent = {command for control in picture_of(game).controls for command in control.keys.values()}
    assert sent == set(game.vocabulary.commands)


def test_a_seat_in_the_dungeon_sees_nothing_of_the_map_the_place_or_a_bot_that_left():
    here = "name Here\nwin 1\n" + typed("########", "#PG.####", "#..E###B")
    there = "name There\nwin 1\n" + typed("G..#", "####", "####", "########PG.####", "########..E####B")
    walk = ("look", "e", "hello", "n", "pickup", "look")
    stays = recorded(*walk, map=here, bot=f"loop:{write('stay.txt', 'LOOK')}", name="a.jsonl")
    leaves = recorded(*walk, map=there, bot=f"loop:{write('leave.txt', 'QUIT')}", name="b.jsonl")
    assert stays.timeline.turns != leaves.timeline.turns
    assert all_that_is_shown(history_of(stays, HUMAN)) == all_that_is_shown(history_of(leaves, HUMAN))


def test_a_seat_in_the_cavern_sees_nothing_of_where_the_hazards_are():
    caverns = ("E...\n..P.\nF..A", "E.P.\n...A\n...F")
    a, b = (recorded("e", "w", "s", game="fountain", map=map, name=f"{n}.jsonl") for n, map in enumerate(caverns))
    assert last_drawing(a, None) != last_drawing(b, None)
    assert all_that_is_shown(history_of(a, HUMAN)) == all_that_is_shown(history_of(b, HUMAN))
    assert last_drawing(a, HUMAN)[1:4:2] == ["│ E │ p!│   │   │", "│ @ │   │   │   │"]


def test_the_known_dungeon_remembers_gold_underfoot_and_where_the_bot_was_seen():
    map = "win 1\n#####\n#PGE#\n#..B#\n#####"
    history = history_of(recorded("look", "e", "pickup", "w", map=map, bot=f"loop:{write('b.txt', 'GOLD')}"), HUMAN)
    rows = [plain(whole(history, frame))[2:4] for frame in (1, 2, 4)]
    assert rows == [["████P G E", "████· · B"], ["████• P E", "████· · b?"], ["████P • E", "████· · b?"]]
    assert [history.facts(frame) for frame in (2, 3)] == [("Gold: 0 of ?", "Standing on gold"), ("Gold: 1 of ?",)]


def test_the_whole_cavern_follows_the_monsters():
    match = recorded("e", "s", "shoot s", game="fountain", map="E...\n.M.A\nF...")
    assert last_drawing(match, None)[1::2] == ["│ E │ • │   │ @ │", "│   │   │   │   │", "│ M │   │   │   │"]


def test_a_large_map_scrolls_with_the_player():
    match = recorded(*"e" * 50, map="win 0\nP" + "." * 98 + "E", bot="none")
    history = history_of(match, None)
    assert [plain(Camera().draw(history, frame, 5, 10)) for frame in (0, 50)] == [["P · · · ·"], ["• • P · ·"]]


@pytest.mark.parametrize(
    ("line", "tone"),
    [
        ("Somewhere in the dark: pits 2, maelstroms 1, amaroks 2.", Tone.NARRATIVE),
        ("You fall into a pit.", Tone.NARRATIVE),
        ("The Fountain of Objects is not in this room.", Tone.WATER),
        ("You hear a low roar: a maelstrom is near.", Tone.DANGER),
        ("A maelstrom sweeps you away.", Tone.PLAIN),
        ("Arrows left: 5", Tone.PLAIN),
    ],
)
def test_the_tones_of_the_cavern(line, tone):
    assert picture_of(find_game("fountain")).colour(line) == ((line, tone),)


def test_a_game_without_a_picture_is_shown_by_its_description(monkeypatch, capsys):
    lines = iter(CLASSIC_WIN)
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    printer = Printer(load_theme())
    with session_of(Path("game.jsonl"), "fountain", "classic") as session:
        force_setattr(session.match.timeline, "game", evolve(session.match.game, picture=None))
        Console(session, printer).play()
    print_ending(printer, session.match, 0, "")
    assert re.search("The commands are move north.*You win!.*flowing: true", capsys.readouterr().out, re.DOTALL)
    assert history_of(session.match, None).facts(2)[0] == "human: [0, 2]"
    assert history_of(session.match, HUMAN).facts(2) == ()
    export_game(session.match, Path("game.html"))
    assert "flowing: true" in Path("game.html").read_text("utf-8")


def test_a_game_without_a_bot_has_no_view_of_one():
    assert [view.name for view in views_of(recorded(map=HALL, bot="none"))] == [
        "The whole truth",
        "What the human knew",
    ]


@pytest.mark.parametrize("size", [(17, 80), (20, 190), (40, 190), (5, 7)])
def test_the_overview_fits_and_keeps_both_players(size):
    history = history_of(recorded("e", "e", map=FAR_APART), None)
    rows = plain(overview(history, history.last, *size))
    assert len(rows) <= size[0]
    assert max(map(len, rows)) <= size[1]
    assert ("P" in rows[0], "B" in rows[-1]) == (True, True)


def test_a_sighting_is_a_happening_for_the_seat_that_looked():
    match = recorded("look", "gold", map="win 1\nP.BGE", bot=f"loop:{write('b.txt', 'GOLD')}")
    assert [history_of(match, seat).happening(1) for seat in (None, HUMAN, BOT)] == [
        "sighting by the human",
        "sighting",
        "",
    ]
