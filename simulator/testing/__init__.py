"""A plug-in for pytest. `pytest -p simulator.testing FOLDER` makes a test of each replay and scenario in the folder,
and adds the tests that every installed game of another package inherits.
"""

import tomllib
from collections.abc import Callable, Generator, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest
from attrs import fields_dict

from simulator import api
from simulator.batch.scenarios.file import ScenarioFile
from simulator.core.errors import InputError, choose
from simulator.core.game import AnyGame, Json
from simulator.core.registry import find_game, game_names, plug_in_names
from simulator.core.text import counted, printable
from simulator.match.verify import verify_replay
lazy from simulator.testing.inherited import TESTS


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("simulator")
    group.addoption("--replay-players", action="store_true", help="Also run a replay's built-in players again.")
    group.addoption(
        "--inherited-tests",
        action="append",
        metavar="GAME",
        help="Run them for this game, or for 'none'. Default: for each plug-in game, when a folder is tested.",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    ending = file_path.suffix.lower()
    if ending == ".jsonl" or (ending == ".toml" and _may_be_scenario(file_path)):
        return DataFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, pytest.Session) and report.passed:
        for name in _games_to_test(collector.config):
            report.result.append(InheritedTests.from_parent(collector, name=name, nodeid=name))
    return report


def _games_to_test(config: pytest.Config) -> list[str]:
    if named := config.getoption("inherited_tests"):
        try:
            return [choose("game", name, game_names()) for name in dict.fromkeys(named) if name != "none"]
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
    return plug_in_names() if any(Path(config.invocation_params.dir, each).is_dir() for each in config.args) else []


def _may_be_scenario(path: Path) -> bool:
    """Only sound TOML without any key of a scenario is something else, such as `pyproject.toml`."""
    try:
        keys = tomllib.loads(path.read_text("utf-8-sig")).keys()
    except OSError, ValueError, RecursionError:
        return True
    return not keys or not keys.isdisjoint(fields_dict(ScenarioFile))


class Check(pytest.Item):
    def __init__(self, *, run: Callable[[], None], **node: Any) -> None:
        super().__init__(**node)
        self._run = run

    def runtest(self) -> None:
        try:
            self._run()
        except InputError as error:
            problem = str(error)
        else:
            return
        pytest.fail("\n".join(map(printable, problem.split("\n"))), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        excinfo.traceback = excinfo.traceback.cut(path=Path(__file__))[1:] or excinfo.traceback
        return super().repr_failure(excinfo, style or "short")

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.nodeid


class DataFile(pytest.File):
    def collect(self) -> Iterator[Check]:
        if self.path.suffix.lower() == ".toml":
            yield Check.from_parent(self, name="scenario", run=partial(_run_scenario, self.path))
        else:
            players = self.config.getoption("replay_players")
            yield Check.from_parent(self, name="replay", run=partial(verify_replay, self.path, players))


class InheritedTests(pytest.Collector):
    def collect(self) -> Iterator[Check]:
        pytest.importorskip("hypothesis", reason=f"the inherited tests of {self.name} need: pip install hypothesis")
        for test in TESTS:
            yield Check.from_parent(self, name=test.__name__, run=partial(self._run, test))

    def _run(self, test: Callable[[AnyGame], None]) -> None:
        test(find_game(self.name))  # a game that does not load fails its own tests, and stops no others


def _run_scenario(path: Path) -> None:
    if problems := [line for row in api.run(path) if not row["passed"] for line in _failures(row)]:
        raise InputError("\n".join(problems), source=str(path))


def _failures(row: Json) -> Iterator[str]:
    matches = counted(row["matches"], "match", "matches")
    outcomes = ", ".join(f"{count:,} {name}" for name, count in row["outcomes"].items())
    yield f"{row['human']} against {row['bot']} on {row['map']} failed: {outcomes}"
    for expectation in row["expectations"]:
        if not expectation["passed"]:
            yield f"  expected {expectation['wanted']}; it held in {expectation['matches']:,} of {matches}"
    for forfeit in row["forfeits"]:
        yield f"  the {forfeit['by']} {forfeit['reason']} in {forfeit['matches']:,} of {matches}"
