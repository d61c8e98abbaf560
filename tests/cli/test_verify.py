from pathlib import Path

import pytest

from tests.support import WALLED_OFF, cli, entries, native, typed, write


@pytest.fixture
def game():
    write("map.txt", WALLED_OFF)
    options = ("--map", "map.txt", "--seed", 3, "--bot", "chaser", "--record", "games/g.jsonl")
    cli("play", "dungeon", *options, input=typed("hello", "s", "undo", "e", "pickup", "e", "quit"))
    return Path("games/g.jsonl")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def test_it_goes_on_past_a_path_that_is_not_there(game):
    result = cli("verify", "missing.jsonl", game, status=2)
    assert result.stderr == "Error: missing.jsonl: no such file or folder\n"
    assert result.stdout.endswith("1 file: 1 ok, 0 failed\n")


def test_a_rule_that_raises_fails_its_files_and_no_others(game, monkeypatch):
    cli("play", "dungeon", "--record", "games/other.jsonl", input=typed("hello"))
    cli("run", "dungeon", "--matches", 3, "--save", "games/run.db")
    monkeypatch.setattr("simulator.games.dungeon.rules.pick_up", lambda board, state: 1 // 0)
    first, second, third, _ = cli("verify", "games", status=1).stdout.splitlines()
    assert first.startswith(f'FAILED {game}, line 9: turn 5 ("PICKUP"): dungeon raised ZeroDivisionError(')
    assert "in test_verify.py, line " in first
    assert second.startswith("ok ")
    assert third.startswith(native("FAILED games/run.db: its rules or its players raised ZeroDivisionError("))


def test_it_names_the_file_the_turn_and_both_values_and_goes_on(game):
    write("games/later.jsonl", game.read_bytes())
    edit(game, "Success. Gold owned: 1", "Success. Gold owned: 9")
    assert cli("verify", "games", status=1).stdout == typed(
        native('FAILED games/g.jsonl, line 9: turn 5 ("PICKUP") differs'),
        '  reply recorded: ["Success. Gold owned: 9"]',
        '  reply now:      ["Success. Gold owned: 1"]',
        native("ok games/later.jsonl: won (human escaped with the gold) after 9 turns, with 1 undo"),
        "2 files: 1 ok, 1 failed",
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('{"human": [1, 2]}', '{"human": [2, 2]}', 'line 7: turn 3 ("MOVE E") differs\n  changes recorded'),
        ('{"human": [2, 1]}', "{}", "line 4: turn 3"),  # a turn that was undone
        ('"by": "bot"', '"by": "human"', "line 3: turn 2"),
        ('{"undo": 2}', '{"undo": 3}', "line 6"),
        ('{"outcome": "won", "turns": 9}', '{"outcome": "quit", "turns": 9}', 'outcome now:      "won"'),
        ('"max_turns": null', '"max_turns": 8', "over: timeout at turn 8"),
        ('"human": [1, 1]', '"human": [0, 0]', "line 1: nobody can start at [0, 0]"),
        ('"win": 1', '"win": 1.0', "line 1: win: must be a whole number"),
        ('"version": 1', '"version": 2', "format version 2, and this simulator reads up to version 1"),
    ],
)
def test_any_part_that_differs_fails(game, old, new, message):
    edit(game, old, new)
    assert message in cli("verify", game, status=1).stdout


def test_a_contradicted_replay_is_shown_up_to_that_turn(game):
    edit(game, "Success. Gold owned: 1", "Fail. Gold owned: 0")
    result = cli("replay", game, status=2)
    assert "[4] bot>" in result.stdout
    assert "[5]" not in result.stdout
    assert 'turn 5 ("PICKUP") differs' in result.stderr


def test_players_are_run_again_only_on_request(game):
    cli("verify", game, "--players")
    edit(game, '"bot": "chaser"', '"bot": "random"')
    cli("verify", game)
    assert (
        "line 3: turn 2 differs: the bot random sent 'LOOK', and now sends 'MOVE"
        in cli("verify", game, "--players", status=1).stdout
    )


def test_players_answer_only_for_their_own_part_of_a_branch(game):
    cli(
        "resume",
        game,
        "--turn",
        4,
        "--bot",
        "random",
        "--record",
        "branch.jsonl",
        input=typed("gold", "undo", "undo", "gold"),
    )
    cli("verify", "branch.jsonl", "--players")


def test_update_rewrites_the_results_and_says_what_changed(game):
    original = game.read_bytes()
    edit(game, "Gold to win: 1", "Gold needed: 1")
    assert (
        native('updated games/g.jsonl: 1 line changed; the first is line 2: turn 1 ("HELLO")')
        in cli("verify", game, "--update").stdout
    )
    assert game.read_bytes() == original
    assert "updated" not in cli("verify", game, "--update").stdout


@pytest.mark.parametrize(
    ("old", "new", "last"),
    [
        ('"win": 1', '"win": 2', {"outcome": "quit", "turns": 9}),
        ('"command": "PICKUP"', '"command": "QUIT"', {"outcome": "quit", "turns": 5}),
    ],
)
def test_update_needs_force_to_change_the_outcome_or_the_length(game, old, new, last):
    edit(game, old, new)
    edited = game.read_bytes()
    assert "from won after 9 turns to quit" in cli("verify", game, "--update", status=1).stdout
    assert game.read_bytes() == edited
    cli("verify", game, "--update", "--force")
    assert entries(game)[-1] == last


def test_update_never_mends_damage(game):
    edit(game, '"turn": 6', '"turn": 7')
    edited = game.read_bytes()
    assert "turn 6 should stand here" in cli("verify", game, "--update", "--force", status=1).stdout
    assert game.read_bytes() == edited


def test_nothing_to_verify_is_an_error():
    write("empty/notes.txt", "")
    assert "holds no replay" in cli("verify", "empty", status=2).stderr
    assert "no such file" in cli("verify", "missing.jsonl", status=2).stderr


@pytest.fixture
def many_games():
    """Game k asks for its gold k times, and then says hello. Each odd one also looks."""
    write("map.txt", WALLED_OFF)
    for count in range(1, 7):
        commands = ["gold"] * (7 - count) + ["hello"] + ["look"] * (count % 2)
        options = ("--map", "map.txt", "--bot", "none", "--record", f"many/{count}.jsonl")
        cli("play", "dungeon", *options, input=typed(*commands, "e", "pickup", "gold"))
    return sorted(Path("many").iterdir())


def replace_everywhere(paths, old, new):
    for path in paths:
        path.write_text(path.read_text().replace(old, new))


def test_it_opens_with_the_distinct_differences_their_counts_and_shortest_examples(many_games):
    replace_everywhere(many_games, "Gold to win", "Gold needed")
    replace_everywhere(many_games[:3], "Gold owned", "Gold held")  # in two messages, with two numbers
    summary, _, rest = cli("verify", "many", status=1).stdout.partition("\n\n")
    assert summary.splitlines() == [
        "2 distinct differences in 6 replays:",
        "1. In 6 replays. The shortest:",
        native('   many/6.jsonl, line 3: turn 2 ("HELLO") differs'),
        '     reply recorded: ["Gold needed: 1"]',
        '     reply now:      ["Gold to win: 1"]',
        "2. In 3 replays. The shortest:",
        native('   many/2.jsonl, line 2: turn 1 ("GOLD") differs'),
        '     reply recorded: ["Gold held: 0"]',
        '     reply now:      ["Gold owned: 0"]',
    ]
    assert rest.count("FAILED") == 6
    assert cli("verify", "many", "--update").stdout.startswith(f"{summary}\n\nupdated ")
    assert cli("verify", "many").stdout.startswith("ok ")


def test_what_only_follows_from_a_difference_is_no_other_difference(many_games):
    replace_everywhere(many_games, '"command": "MOVE E"', '"command": "MOVE S"')
    assert cli("verify", "many", status=1).stdout.startswith("1 distinct difference in 6 replays:\n")


def test_a_player_that_has_changed_is_one_difference(game):
    edit(game, '"bot": "chaser"', '"bot": "random"')
    write("games/twin.jsonl", game.read_bytes())
    assert cli("verify", "games", "--players", status=1).stdout.startswith("1 distinct difference in 2 replays:\n")
