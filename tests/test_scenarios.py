"""`simulator.testing` runs each scenario, which proves nothing unless it expects something."""

import pytest

from simulator.batch.scenarios.file import read_scenario_file
from tests.support import ROOT


@pytest.mark.parametrize("path", sorted((ROOT / "scenarios").rglob("*.toml")), ids=lambda path: path.name)
def test_a_scenario_has_expectations(path):
    assert read_scenario_file(path).expect
