"""The Fountain of Objects."""

from simulator.core.game import Game, Maps
from simulator.games.fountain import cavern, commands, maps, records, rules, scatter, text

GAME = Game(
    name="fountain",
    title="The Fountain of Objects",
    endings=text.ENDINGS,
    vocabulary=commands.VOCABULARY,
    maps=Maps(
        map_type=cavern.Cavern,
        built_in=maps.BUILT_IN,
        read=maps.read_cavern,
        deal_size=10,
        deal=scatter.deal,
        set_up=scatter.set_up,
        has_chance=scatter.has_chance,
        setup_to_json=records.setup_to_json,
        setup_from_json=records.setup_from_json,
    ),
    start=rules.start,
    opening=rules.opening,
    reduce=rules.reduce,
    lines=text.lines,
    describe=records.describe,
    changes=records.changes,
    columns=records.COLUMNS,
    seats=("human",),
    default_players={"human": "explorer"},
    compiled=(__name__,),
    picture=f"{__name__}.picture:PICTURE",
    map_tools=f"{__name__}.tools:TOOLS",
    observations=f"{__name__}.observations:OBSERVATIONS",
    tiny_map=f"{__name__}.tools.tiny:tiny_map",
)
