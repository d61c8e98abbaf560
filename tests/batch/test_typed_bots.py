"""A user's typed bot gives the same results compiled as interpreted, whatever it does."""

import shutil
from contextlib import nullcontext

import pytest

import simulator
from simulator.batch.work.linking.note_check import check_note
from simulator.compiler.errors import CompileError
from simulator.compiler.shapes import record_of
from simulator.core.chance import match_seed, private_seed
from simulator.players.python_class import load_module
from tests.support import ROOT, cli, json_lines, write

BOT = """\
from attrs import define, field
from simulator.games.dungeon.kit import LOOK, MOVES, Event, Kind, Reply, draw

@define
class Bot:
    slip: int = 0
    boldness: float = 0.5
    seed: int = 0
    turns: int = 0
    hashed: int = 1  # `begin` forgets these three
    marks: bytearray = field(factory=lambda: bytearray(4))
    trail: list[int] = field(factory=lambda: [1, 2])

    def begin(self, seed: int, opening: Reply) -> None:
        self.seed, self.turns = seed, 0

    def act(self) -> Event:
        slip = self.slip if self.turns == 2 and self.seed % 8 == 0 else 0
        if slip == 1:
            self.hashed = self.seed * self.seed
        if slip == 2 or self.slip == 7:
            raise LookupError(f"lost at turn {self.turns}")
        if slip == 3:
            self.marks[4] = 1
        while slip == 4:
            self.hashed ^= 1
        if slip == 5:
            return Event(Kind.INVALID)
        if draw(self.seed, -1 - self.turns, 100) >= 100 * self.boldness:
            return LOOK
        return MOVES[(draw(self.seed, self.turns, 4) + self.hashed + self.marks[-1] + sum(self.trail)) % 4]

    def hear(self, event: Event, reply: Reply) -> None:
        self.turns += 1
        self.hashed, self.marks[-1], self.trail[0] = self.hashed + 1, self.turns % 256, self.turns
        self.trail.append(self.turns)

    def note(self) -> str:
        return f"turn {self.turns}"
"""
RUN = ("run", "dungeon", "--matches", 24, "--max-turns", 30, "--workers", 1, "--json")
SLIPS = sum(private_seed(match_seed(0, index), 0) % 8 == 0 for index in range(24))


def both_ways(player, *options, seat="--human", status=0):
    compiled, interpreted = (
        cli(*RUN, seat, player, engine, *options, status=status) for engine in ("--compile", "--interpret")
    )
    results = [json_lines(each.stdout) for each in (compiled, interpreted)]
    for row in (*results[0], *results[1]):
        row.pop("answer_times", None)
    assert results[0] == results[1]
    return compiled


def test_each_match_starts_from_what_the_constructor_made():
    write("bot.py", BOT)
    result = both_ways("python:bot.py:Bot(boldness=[1, 0.25])", seat="--bot")
    assert result.stderr.endswith(", compiled.\n")
    assert result.stderr.count("Compiling Bot") <= 1
    assert "Compiling" not in cli(*RUN, "--human", "python:bot.py:Bot(boldness=0.9)", "--compile").stderr


@pytest.mark.parametrize(
    ("slip", "status", "said"),
    [
        (1, 0, None),
        (2, 1, "LookupError: lost at turn 2"),
        (3, 1, "IndexError: bytearray index out of range"),
        (4, 1, None),
        (5, 0, None),
    ],
)
def test_a_trap_leaves_that_match_alone_to_the_interpreter(slip, status, said):
    write("bot.py", BOT)
    result = both_ways(f"python:bot.py:Bot(slip={slip})", "--turn-timeout", 0.3 if slip == 4 else 5, status=status)
    assert f"compiled, but for {SLIPS} with" in result.stderr
    if said:
        assert said in cli(*RUN[:-1], "--human", f"python:bot.py:Bot(slip={slip})", "--compile", status=1).output
    assert json_lines(result.stdout)[0]["outcomes"].get("forfeit", 0) == SLIPS * status


def test_a_compiled_bot_that_can_only_fail_stops_the_run():
    write("bot.py", BOT)
    result = cli(*RUN, "--human", "python:bot.py:Bot(slip=7)", "--compile", status=2)
    assert "forfeited each of its first 8 matches" in result.stderr
    assert 'bot.py", line 22, in act' in result.stderr


def test_what_does_not_compile_is_named_once_and_interpreted():
    write("bot.py", BOT.replace("sum(self.trail)", "sum(each for each in self.trail)"))
    result = both_ways("python:bot.py:Bot(boldness=[0.5, 1])")
    [line] = [line for line in result.stderr.splitlines() if "interpreted" in line]
    assert line.endswith("bot.py, line 31: a generator expression does not compile; write a `for` loop")
    write("bot.py", BOT + "    compiles = False\n")
    assert "interpreted" not in cli(*RUN, "--human", "python:bot.py:Bot", "--compile").stderr


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("field(factory=lambda: [1, 2])", "[1, 2]", "line 12: Bot.trail is one list for all instances"),
        ("field(factory=lambda: bytearray(4))", "bytearray(4)", "line 11: Bot.marks is one bytearray for all"),
        ("hashed: int = 1", "hashed: int = field(factory=iter(range(99)).__next__)", "line 10: Bot.hashed differs"),
        ('return f"turn', 'self.hashed += 1; return f"turn', "line 38: Bot.note changes self.hashed"),
    ],
)
def test_a_bot_that_would_play_otherwise_compiled_is_interpreted(old, new, said):
    write("bot.py", BOT.replace(old, new))
    assert said in both_ways("python:bot.py:Bot").stderr


NOTING = """
from attrs import define, field
from simulator.games.dungeon.kit import Navigator
def last_of(items):
    return items.pop()
@define
class Base:
    recent: list[int] = field(factory=list)
    navigator: Navigator = field(factory=Navigator)
    words: str = ""
    def note(self):
        del self.recent[:]
@define
class Bot(Base):
    def note(self):
        {}
"""


@pytest.mark.parametrize(
    ("note", "changed"),
    [
        ("return 'at ' + super().note()", "self.recent, in Base.note"),
        ("cells = self.recent; return cells.pop()", "cells, in Bot.note"),
        ("self.recent.append(1)", "self.recent, in Bot.note"),
        ("self.recent[-1] = 1", "self.recent, in Bot.note"),
        ("self.navigator.begin(0)", "Bot.note changes self."),
        ("return last_of(self.recent)", "items, in last_of"),
        ("return self.navigator.head_for_view()", "in Route."),
        ("counts = {}; counts[self.recent[0]] = 1; counts.update(); counts.clear()", None),
        ("cells = self.recent[:]; cells.sort(); self.words = ''", None),
        ("return self.navigator.best_view()", None),
    ],
)
def test_a_note_may_change_what_is_no_part_of_the_bot(note, changed, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)  # so that the path is put back afterwards
    bot = record_of(load_module(str(tmp_path / "noting.py"), NOTING.format(note)).Bot, {})
    with pytest.raises(CompileError, match=changed) if changed else nullcontext():
        check_note(bot)


def test_files_named_like_standard_modules_are_compiled_again_after_an_edit():
    for stride in (1, 2):
        write("tabnanny.py", f"def stride():\n    return {stride}" + "\n" * stride)
        pairs = "enumerate(zip((1, 2), (3, 4), strict=False), start=tabnanny.stride())"
        counting = f"for step, _ in {pairs}: self.hashed += step"
        write("turtle.py", "import tabnanny\n" + BOT.replace("self.trail.append(self.turns)", counting))
        assert both_ways("python:turtle.py:Bot").stderr.endswith(", compiled.\n")


def test_lazy_imports_and_type_aliases_compile_and_follow_an_edit():
    header = "lazy import deep.relay\nlazy from settings import IS_BOLD\ntype Count = int\ntype Many[T] = list[T]\n"
    source = BOT.replace("turns: int", "turns: Count").replace("list[int]", "Many[Count]")
    source = source.replace("opening: Reply", "opening: OnlyForMypy")
    write("bot.py", header + source.replace("self.hashed + 1,", "self.hashed + (deep.relay.STEP if IS_BOLD else 0),"))
    write("deep/relay.py", "lazy from settings import STEP")
    seen = set()
    for values in ("False, 1", "True, 1", "True, 2"):
        write("settings.py", f"IS_BOLD, STEP = {values}")
        result = both_ways("python:bot.py:Bot")
        assert result.stderr.endswith(", compiled.\n")
        seen.add(result.stdout)
    assert len(seen) == 3


def test_a_field_that_belies_its_annotation_is_named():
    write("bot.py", BOT.replace("seed: int = 0", "seed: int = None"))
    assert "bot.py, line 8: Bot.seed holds None" in cli(*RUN, "--human", "python:bot.py:Bot", "--compile").stderr


@pytest.mark.parametrize(("game", "name"), [("dungeon", "collector"), ("fountain", "explorer")])
def test_a_copy_of_a_built_in_player_compiles_and_never_traps(game, name):
    shutil.copy(ROOT / "simulator" / "games" / game / "bots" / f"{name}.py", "mine.py")
    options = ("run", game, "--map", "large", "--human", f"python:mine.py:{name.title()}", "--matches", 12)
    assert cli(*options, "--compile", "--save", "a.db").stderr.endswith(", compiled.\n")
    cli(*options, "--interpret", "--save", "b.db")
    compiled, interpreted = simulator.matches("a.db"), simulator.matches("b.db")
    assert all((compiled[key] == interpreted[key]).all() for key in ("turns", "outcome", "end_row", "end_column"))


def test_two_bots_may_each_have_a_sibling_of_the_same_name():
    for folder, boldness in (("one", 0), ("two", 1)):
        write(f"{folder}/settings.py", f"BOLDNESS = {boldness}")
        write(f"{folder}/bot.py", "from settings import BOLDNESS\n" + BOT.replace("= 0.5", "= BOLDNESS"))
    assert both_ways("a=python:one/bot.py:Bot", "--human", "b=python:two/bot.py:Bot").stderr.endswith(", compiled.\n")


def test_an_example_of_a_compiled_run_shows_the_notes():
    write("bot.py", BOT)
    command = cli(*RUN, "--human", "python:bot.py:Bot", "--compile").stderr.partition("simulator replay ")[2]
    assert "turn 0" in cli("replay", command.splitlines()[0].strip("'\"")).stdout


@pytest.mark.parametrize(
    ("line", "said"), [("import os; os._exit(3)", "exited with status 3"), ("print('hello'); 1 / 0", "ZeroDivision")]
)
def test_an_import_that_fails_is_an_error_of_the_bot(line, said):
    write("bot.py", f"{line}\n{BOT}")
    result = cli(*RUN, "--human", "python:bot.py:Bot", "--compile", status=2)
    assert said in result.stderr
    assert not result.stdout
