import pytest

from tests.support import ROOT, cli, json_lines

FOLDER = ROOT / "scenarios"


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("*.toml")), ids=lambda path: str(path.relative_to(FOLDER)))
def test_a_scenario_meets_its_expectations(path):
    rows = json_lines(cli("run", path, "--json", "--compile").stdout)
    assert any(row["expectations"] for row in rows)
