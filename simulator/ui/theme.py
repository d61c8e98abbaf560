"""The colour of each tone: the defaults, the user's theme file, and NO_COLOR."""

import os
from pathlib import Path
lazy import tomllib

from rich.errors import StyleSyntaxError
from rich.style import Style

from simulator.core.errors import InputError, blaming, choose, quoted
from simulator.core.frames import Tone
from simulator.storage.files import read_text
from simulator.storage.home import home

Theme = dict[Tone, Style]

# Only the terminal's own palette and text colour, which its owner has chosen to suit its background.
DEFAULTS = {
    Tone.PLAIN: "none",
    Tone.NARRATIVE: "magenta",
    Tone.INPUT: "cyan",
    Tone.LIGHT: "yellow",
    Tone.WATER: "bright_blue",
    Tone.DANGER: "red",
    Tone.FAINT: "dim",
    Tone.WALL: "dim",
    Tone.GOLD: "bold yellow",
    Tone.EXIT: "bold green",
    Tone.HUMAN: "bold cyan",
    Tone.BOT: "bold red",
    Tone.PATH: "cyan",
}


def load_theme() -> Theme:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return dict.fromkeys(Tone, Style.null())
    path = home() / "theme.toml"
    defaults = {tone: Style.parse(style) for tone, style in DEFAULTS.items()}
    return defaults | _read_theme(path) if os.path.lexists(path) else defaults


def for_maps(theme: Theme) -> Theme:
    """With the players in reverse, to stand out from their paths."""
    return theme | {tone: theme[tone] + Style(reverse=True) for tone in (Tone.HUMAN, Tone.BOT) if theme[tone]}


def _read_theme(path: Path) -> Theme:
    with blaming(path):
        try:
            table = tomllib.loads(read_text(path))
        except (ValueError, RecursionError) as error:
            raise error if isinstance(error, InputError) else InputError(f"this is not TOML: {error}") from None
        return {Tone(choose("tone", key, map(str, Tone))): _style(key, value) for key, value in table.items()}


def _style(key: str, value: object) -> Style:
    try:
        if isinstance(value, str) and not (style := Style.parse(value)).link:
            return style
    except StyleSyntaxError:
        pass
    raise InputError(f'{key} must be a style such as "red", "bold bright_blue" or "#ff8800", not {quoted(value)}')
