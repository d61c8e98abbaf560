"""The dungeon's replies and endings in words."""

from itertools import product

from simulator.core.game import BOT, HUMAN, Ending
from simulator.games.dungeon.board import SIGHT_RADIUS, SIGHT_SIDE, TILE_CHARS
from simulator.games.dungeon.patches import ROW_BITS
from simulator.games.dungeon.rules import Answer, Outcome, Reply
from simulator.games.dungeon.sight import Sight

PLAYER_CHARS = "PB"

ENDINGS: dict[int, Ending] = {
    Outcome.WON: Ending("won", HUMAN, "human escaped with the gold"),
    Outcome.QUIT: Ending("quit", BOT, "human gave up"),
    Outcome.CAUGHT: Ending("caught", BOT, "bot caught the human", ("LOSE. The bot caught you.",)),
    Outcome.LOOTED: Ending("looted", BOT, "bot escaped with the gold", ("LOSE. The bot escaped with the gold.",)),
}

_ANSWERS = {
    Answer.SUCCESS: "Success",
    Answer.FAIL: "Fail",
    Answer.GOLD_TO_WIN: "Gold to win: {}",
    Answer.GOLD_OWNED: "Gold owned: {}",
    Answer.PICKED_UP: "Success. Gold owned: {}",
    Answer.NO_GOLD_HERE: "Fail. Gold owned: {}",
    Answer.WIN: "WIN",
    Answer.LOSE: "LOSE",
    Answer.INVALID: "Invalid command",
}
_ROWS = ["".join(chars)[::-1] for chars in product(TILE_CHARS, repeat=SIGHT_SIDE)]  # by a row's ten bits


def lines(reply: Reply) -> list[str]:
    if reply.sight is not None:
        return _sight_lines(reply.sight)
    return [_ANSWERS[reply.answer].format(reply.gold)] if reply.answer else []


def _sight_lines(sight: Sight) -> list[str]:
    tiles = sight.tiles
    rows = [_ROWS[(tiles >> shift) % len(_ROWS)] for shift in range(0, SIGHT_SIDE * ROW_BITS, ROW_BITS)]
    _put(rows, 0, 0, PLAYER_CHARS[sight.seat])
    if sight.rival is not None:
        _put(rows, sight.rival.row, sight.rival.column, PLAYER_CHARS[1 - sight.seat])
    return rows


def _put(rows: list[str], row: int, column: int, char: str) -> None:
    text = rows[row + SIGHT_RADIUS]
    rows[row + SIGHT_RADIUS] = text[: column + SIGHT_RADIUS] + char + text[column + SIGHT_RADIUS + 1 :]
