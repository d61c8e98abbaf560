import re
from pathlib import Path

import pytest

import simulator
from simulator.batch.scenarios.expectations import Expectation
from simulator.core.shell import LINE_BREAK, split_command
from tests.support import HALL, WALLED_OFF, cli, entries, json_lines, native, spawn, write

DUEL = """
game = "dungeon"
map = ["small", "maps/hall.txt", { name = "rich", text = "win 1\\nPGGE#B", win = 2 }]
matches = 20
seed = 1
max_turns = 60
[players]
human = ["random", { name = "pacer", script = ["HELLO", "MOVE E", "!dance", "w"], loop = true }]
bot = ["chaser", "none"]
"""


def duel(extra=""):
    write("work/maps/hall.txt", HALL)
    return write("work/duel.toml", DUEL + extra)


def rows(*arguments, status=0):
    return json_lines(cli("run", *arguments, "--json", status=status).stdout)


def test_every_map_human_and_bot_is_a_pairing():
    found = rows(duel())
    assert [(row["scenario"], row["map"], row["human"], row["bot"]) for row in found] == [
        ("duel", map, human, bot)
        for map in ("small", "hall.txt", "rich")
        for human in ("random", "pacer")
        for bot in ("chaser", "none")
    ]
    assert {key: found[-1][key] for key in ("matches", "turns", "outcomes", "passed")} == (
        {"matches": 20, "turns": 1200, "outcomes": {"timeout": 20}, "passed": True}
    )


def test_results_never_depend_on_how_the_work_is_done():
    ways = [
        "--interpret --workers 1",
        "--interpret --workers 3",
        "--compile --workers 1",
        "--compile --workers 5",
        "--save r.db",
    ]
    outputs = [cli("run", duel(), "--matches", 300, "--json", *way.split()).stdout for way in ways]
    assert len(set(outputs)) == 1
    assert cli("run", duel(), "--matches", 300, "--json", "--seed", 2).stdout != outputs[0]


def test_a_large_batch_compiles_by_itself():
    assert spawn("run", "fountain", "--human", "random", "--matches", 300_000).stderr.endswith(", compiled.\n")
    assert cli("run", "fountain", "--matches", 3).stderr.endswith(", interpreted.\n")


def test_one_match_is_enough_where_nothing_is_left_to_chance():
    write("map.txt", WALLED_OFF)
    write("win.txt", "e\npickup\ne\nquit")
    found = rows("dungeon", "--map", "map.txt", "--human", "script:win.txt", "--bot", "none", "--bot", "random")
    assert [row["outcomes"] for row in found] == [{"won": 1}, {"won": 1000}]


@pytest.mark.parametrize(
    ("expect", "passes"),
    [
        ('outcome = "Timeout"', True),
        ('outcome = "caught"\nat_most = 0', True),
        ('outcome = "caught"\nat_least = 0.05', False),
        ('outcome = "timeout"\nat_least = 0.5\nat_most = 0.99', False),
        ("turns = 60", True),
        ('outcome = "timeout"\nturns = 59', False),
        ('turn = 1\nreply = ["Gold to win: 2"]', True),
        ('turn = 1\nreply = ["Gold to win: 1"]', False),
        ('turn = 61\nreply = ["Success"]', False),
    ],
)
def test_expectations_decide_the_exit_status(expect, passes):
    found = rows(duel(f'[[expect]]\nmap = "RICH"\nhuman = "pacer"\n{expect}'), status=0 if passes else 1)
    assert [row["passed"] for row in found] == [True] * 10 + [passes] * 2


def test_a_share_is_compared_exactly():
    expectation = Expectation(outcome="won", at_least=0.07, at_most=0.29)
    assert [expectation.holds(hits, 100) for hits in (6, 7, 29, 30)] == [False, True, True, False]


def test_a_missed_expectation_shows_wanted_against_measured():
    output = cli("run", duel('[[expect]]\nmap = "rich"\noutcome = "won"\nat_least = 0.95'), status=1).stdout
    assert "MISSED: wanted won in at least 95% of the matches" in output
    assert "measured 0.00% (0 of 20)" in output


def test_an_expectation_that_flags_leave_without_a_pairing_is_skipped():
    path = duel('[[expect]]\nbot = "chaser"\noutcome = "won"')
    assert "skipped" in cli("run", path, "--bot", "random").stdout
    found = rows(path, "--bot", "random")
    assert [row["skipped"] for row in found] == [[{"wanted": "won in every match", "bot": "chaser"}]] * 6
    assert simulator.run(path, bots="random") == found


@pytest.mark.parametrize("name", ["small", "Large"])
def test_the_example_for_a_file_named_like_a_built_in_map_plays_the_file(name):
    write(name, "win 0\nP.E")
    output = cli("run", "dungeon", "--map", f"./{name}", "--bot", "none", "--matches", 5).stdout
    [command] = re.findall(r"simulator (play .*)", output.replace("\\\n", ""))
    cli(*split_command(command), "--record", "game.jsonl")
    assert entries("game.jsonl")[0]["setup"]["rows"] == ["..E"]


def is_unbroken(line):
    return not LINE_BREAK and line.startswith("    simulator")


@pytest.mark.parametrize(
    ("options", "kinds"), [("--bot chaser", {"play"}), ("--bot chaser --map small", {"play", "replay"})]
)
def test_the_summary_fits_80_columns_and_its_commands_show_their_outcome(options, kinds):
    output = cli("run", duel(), *options.split()).stdout
    assert max(len(line) for line in output.splitlines() if "examples" not in line and not is_unbroken(line)) <= 80
    examples = re.findall(r"To see one (\w+):\n +simulator (.*)", output.replace("\\\n", ""))
    assert {command.split()[0] for _, command in examples} == kinds
    for outcome, command in examples:
        result = cli(*split_command(command))
        assert f"Outcome: {outcome}" in result.stderr + result.stdout


@pytest.mark.parametrize("engine", ["--compile", "--interpret"])
def test_a_recorded_example_is_the_match_that_play_gives(engine):
    rows("dungeon", "--matches", 50, "--max-turns", 150, "--record", "examples", engine)
    names = sorted(path.name for path in Path("examples").iterdir())
    assert "dungeon-small-collector-hunter-caught.jsonl" in names
    for name in names:
        seed = entries(f"examples/{name}")[0]["seed"]
        cli("play", "dungeon", "--human", "collector", "--max-turns", 150, "--seed", seed, "--record", name)
        assert Path(name).read_bytes() == Path("examples", name).read_bytes()
    assert "--force" in cli("run", "dungeon", "--record", "examples", status=2).stderr


def test_a_real_difference_is_told_from_chance():
    same = ("--human", "random", "--human", "twin=random", "--matches", 200)
    output = cli("run", "fountain", "--map", "small", *same, "--human", "explorer").stdout
    assert re.search(r"twin minus random.*\n +human wins +\+0.0 points.*could be chance", output)
    assert re.search(r"explorer minus random.*\n +human wins +\+[89]\d\.\d points.*more, beyond chance", output)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("matches = 3.9", "matches: must be a whole number, not 3.9"),
        ("matches = true", "matches: must be a whole number"),
        ('matches = "3"', "matches: must be a whole number"),
        ("matches = 0", "matches must be a whole number from 1"),
        ("seed = -1", "seed must be a whole number from 0"),
        ("maches = 3", "unknown key 'maches'; did you mean 'matches'?"),
        ("matches = many", "line 2"),
        ("map = []", "map: an empty list"),
        ("map = 3", "map: must be text or a table"),
        ('map = ["small", "Small"]', "two maps are named 'small'"),
        ('map = { name = "a", txt = "E" }', "did you mean 'text'?"),
        ('map = { name = "a", text = "win 0\\nEx" }', "a, line 2, column 2: unknown character"),
        ('players = "random"', "players: must be a table"),
        ('players.bots = "random"', "players: unknown key 'bots'; did you mean 'bot'?"),
        ('players.bot = "exec:touch ran"', "give this player as --bot 'exec:touch ran'"),
        ('players.bot = "x=python:bot.py:Bot"', "a file never runs code"),
        ('players.bot = { name = "a", script = "LOOK" }', "script: must be a list"),
        ('players.bot = { name = "a", script = ["look"], loop = "false" }', "loop: must be true or false"),
        ('players.bot = { name = "a", script = ["look", "lok"] }', "a, line 2: 'lok' is no command"),
        ('[expect]\noutcome = "won"', "expect: must be a list"),
        ('[[expect]]\noutcome = "cought"', "expect[1]: unknown outcome 'cought'; did you mean 'caught'?"),
        ('[[expect]]\noutcome = "pit"', "unknown outcome 'pit'"),
        ('[[expect]]\nbot = "chaser"\noutcome = "won"', "expect[1]: it covers no pairing of this file"),
        ("[[expect]]\nat_least = 0.5", "expect[1]: it expects nothing"),
        ('[[expect]]\noutcome = "won"\nat_least = 95', "a share from 0 to 1"),
        ('[[expect]]\noutcome = "won"\nat_least = nan', "a share from 0 to 1"),
        ("[[expect]]\nturn = 1", "turn and reply go together"),
        ('[[expect]]\nturn = 1\nreply = "Fail"', "expect[1].reply: must be a list"),
    ],
)
def test_a_bad_scenario_is_refused_before_anything_runs(text, message):
    write("all/a.toml", 'game = "fountain"')
    write("all/b.toml", f'game = "dungeon"\n{text}')
    result = cli("run", "all", status=2)
    assert result.stderr.startswith(native("Error: all/b.toml: "))
    assert message in result.stderr
    assert result.stdout == ""
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("empty", "holds no scenario"),
        ("dungon", "did you mean 'dungeon'?"),
        ("blank.toml", "game: is missing"),
        ("dungeon --bot chaser --bot chaser", "two bots are named 'chaser'"),
        ("dungeon --continue", "--continue needs --save"),
    ],
)
def test_bad_usage(arguments, message):
    write("empty/notes.txt", "")
    write("blank.toml", "")
    assert message in cli("run", *arguments.split(), status=2).stderr
