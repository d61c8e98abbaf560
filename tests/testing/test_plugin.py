from tests.plug_ins import run_pytest
from tests.support import ROOT, write

GOLDEN = (ROOT / "replays" / "fountain" / "classic.jsonl").read_text()
SCENARIO = 'game = "fountain"\nmatches = 3\n[[expect]]\noutcome = "{}"\n'


def test_each_replay_and_scenario_is_a_test_that_says_why_it_failed():
    write("goldens/sound.jsonl", GOLDEN)
    write("goldens/deep/changed.jsonl", GOLDEN.replace("You enable", "You open"))
    write("goldens/empty.jsonl", "")
    write("goldens/wins.toml", SCENARIO.format("won"))
    write("goldens/falls.toml", SCENARIO.format("pit"))
    write("goldens/broken.toml", "game =")
    write("goldens/pyproject.toml", '[project]\nname = "mine"\n')
    write("goldens/test_mine.py", "def test_mine():\n    pass\n")
    said = run_pytest("goldens", status=1)
    assert " 4 failed, 3 passed in " in said
    assert '("enable fountain") differs\n  reply recorded: ["You open' in said
    assert "expected pit in every match; it held in 0 of 3 matches" in said
    assert "the file is empty" in said and "not valid TOML" in said
    assert "Traceback" not in said and "InputError" not in said


def test_the_inherited_tests_can_be_asked_for_by_name():
    assert "fountain::test_each_seat_gets" in run_pytest("--inherited-tests", "fountain", "--collect-only", "-q")
    assert "did you mean 'fountain'" in run_pytest("--inherited-tests", "fontain", status=4)
