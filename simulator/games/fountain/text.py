"""The cavern's replies and endings in words."""

from simulator.core.game import HUMAN, Ending
from simulator.games.fountain.replies import Outcome, Reply, Result, Room, Survey

ENDINGS: dict[int, Ending] = {
    Outcome.WON: Ending("won", HUMAN, "human restored the Fountain"),
    Outcome.PIT: Ending("pit", None, "human fell into a pit"),
    Outcome.AMAROK: Ending("amarok", None, "human lost to an amarok"),
    Outcome.QUIT: Ending("quit", None, "human gave up"),
}

LAST_WORDS = {
    Outcome.WON: ("You step into the daylight, and the Fountain of Objects flows behind you.", "You win!"),
    Outcome.PIT: ("You fall into a pit.", "You lose."),
    Outcome.AMAROK: ("An amarok is upon you.", "You lose."),
    Outcome.QUIT: ("You give up the search.", "You lose."),
}

_MAELSTROM_DIES, _AMAROK_DIES = "Your arrow kills a maelstrom.", "Your arrow kills an amarok."
RESULTS = {
    Result.NOTHING: (),
    Result.WALL: ("A wall blocks the way.",),
    Result.ENABLED: ("You enable the Fountain of Objects.",),
    Result.ALREADY_ENABLED: ("The Fountain is already enabled.",),
    Result.DISABLED: ("You disable the Fountain of Objects.",),
    Result.ALREADY_DISABLED: ("The Fountain is already disabled.",),
    Result.NO_FOUNTAIN: ("The Fountain of Objects is not in this room.",),
    Result.NO_ARROWS: ("You have no arrows.",),
    Result.MISSED: ("Your arrow hits nothing.",),
    Result.KILLED_MAELSTROM: (_MAELSTROM_DIES,),
    Result.KILLED_AMAROK: (_AMAROK_DIES,),
    Result.KILLED_BOTH: (_MAELSTROM_DIES, _AMAROK_DIES),
    Result.INVALID: ("Invalid command",),
}

SWEPT = "A maelstrom sweeps you away."
LIGHT = "You see light in this room coming from outside the cavern. This is the entrance."
DRIPPING = "You hear water dripping. The Fountain of Objects is here."
RUSHING = "You hear rushing waters. The Fountain of Objects is flowing."
DRAFT = "You feel a draft: a pit is near."
ROAR = "You hear a low roar: a maelstrom is near."
SMELL = "You smell something foul: an amarok is near."


def lines(reply: Reply) -> list[str]:
    said = _survey_lines(reply.survey) if reply.survey else []
    said += RESULTS[reply.result]
    said += [SWEPT] * reply.sweeps
    said += _room_lines(reply.room) if reply.room else LAST_WORDS[reply.outcome]
    return said


def _survey_lines(survey: Survey) -> list[str]:
    said = [f"The cavern has {survey.rows} rows and {survey.columns} columns."]
    if survey.pits or survey.maelstroms or survey.amaroks:
        said.append(
            f"Somewhere in the dark: pits {survey.pits}, maelstroms {survey.maelstroms}, amaroks {survey.amaroks}."
        )
    return said


def _room_lines(room: Room) -> list[str]:
    senses = (
        (room.light, LIGHT),
        (room.dripping, DRIPPING),
        (room.rushing, RUSHING),
        (room.draft, DRAFT),
        (room.roar, ROAR),
        (room.smell, SMELL),
    )
    said = [f"You are at (Row={room.at.row}, Column={room.at.column})."]
    said += [line for applies, line in senses if applies]
    if room.arrows is not None:
        said.append(f"Arrows left: {room.arrows}")
    return said
