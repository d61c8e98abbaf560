"""Dungeon of Doom."""

from simulator.core.game import Alternation, Game, Maps
from simulator.games.dungeon import commands, maps, records, rules, starts, text

GAME = Game(
    name="dungeon",
    title="Dungeon of Doom",
    endings=text.ENDINGS,
    vocabulary=commands.VOCABULARY,
    maps=Maps(
        map_type=starts.Dungeon,
        built_in=maps.BUILT_IN,
        read=maps.read_dungeon,
        options=maps.Options,
        deal_size=4,
        deal=starts.deal,
        set_up=starts.set_up,
        has_chance=starts.has_chance,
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
    bot_is_optional=True,
    alternation=Alternation(leaving="QUIT", last_moves={rules.Outcome.CAUGHT: "catching move"}),
    default_players={"human": "collector", "bot": "hunter"},
    compiled=(__name__,),
    picture=f"{__name__}.picture:PICTURE",
    map_tools=f"{__name__}.tools:TOOLS",
    observations=f"{__name__}.observations:OBSERVATIONS",
    tiny_map=f"{__name__}.tools.tiny:tiny_map",
)
