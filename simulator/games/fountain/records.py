"""The cavern as files hold it. These keys are part of the replay and run formats."""

from operator import attrgetter

from attrs import frozen

from simulator.core.game import Columns, Json, differences
from simulator.games.fountain.cavern import Cavern
from simulator.games.fountain.rules import State
from simulator.games.fountain.setup import Setup, layout
lazy from simulator.core.strict import structure


@frozen
class _SetupRecord:
    name: str
    arrows: int
    rows: tuple[str, ...]


def setup_to_json(setup: Setup) -> Json:
    return {"name": setup.name, "arrows": setup.arrows, "rows": layout(setup)}


def setup_from_json(data: Json) -> Setup:
    record = structure(data, _SetupRecord)
    return Cavern(record.name, record.arrows, record.rows).setup


def describe(setup: Setup, state: State) -> Json:
    return {
        "human": state.at.as_json(),
        "flowing": state.flowing,
        "arrows": state.arrows,
        "maelstroms": [room.as_json() for room in state.maelstroms.living()],
        "amaroks": [room.as_json() for room in state.amaroks.living()],
    }


def changes(setup: Setup, before: State, after: State) -> Json:
    """Most turns only move the player, and those need no list of monsters."""
    if before.maelstroms is after.maelstroms and (before.arrows, before.flowing) == (after.arrows, after.flowing):
        return {} if before.at == after.at else {"human": after.at.as_json()}
    return differences(describe(setup, before), describe(setup, after))


def column_values(setup: Setup, state: State) -> tuple[int, ...]:
    start, fountain, end = setup.entrance, setup.fountain, state.at
    flowing = 1 if state.flowing else 0
    return start.row, start.column, fountain.row, fountain.column, end.row, end.column, flowing, state.arrows


COLUMNS = Columns(
    names=(
        "start_row",
        "start_column",
        "fountain_row",
        "fountain_column",
        "end_row",
        "end_column",
        "flowing",
        "arrows",
    ),
    values=column_values,
    backdrop=attrgetter("rows"),
    letters={"E": "entrance", "F": "Fountain", "P": "pit", "M": "maelstrom", "A": "amarok"},
    deaths=("pit", "amarok"),
)
