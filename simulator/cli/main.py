"""The `simulator` command. It imports a subcommand only when that is used, and turns errors into exit statuses."""

import gc
import sys
from importlib import import_module
from typing import Any

import click

from simulator.cli.output import note
from simulator.cli.streams import prepare_streams
from simulator.core.errors import InputError, unknown
from simulator.core.interrupts import INTERRUPTED, end_by_signal, interrupt_on_stop_signals

BAD_INPUT = 2

COMMANDS = {
    "play": "Play one game.",
    "resume": "Go on with an unfinished game, or branch from any turn.",
    "replay": "Watch a saved game, or print it.",
    "verify": "Check that replays and saved runs still hold.",
    "cover": "Add golden replays until they show all of a game's rules.",
    "diff": "Show where two games part.",
    "shrink": "Cut a game down to the commands that matter.",
    "run": "Play many matches, and compare players or maps.",
    "tournament": "Play everybody against everybody, and rank them.",
    "export": "Write a game or a saved run as a page, text or data.",
    "list": "List saved games, maps, players, or a run's matches.",
    "map": "Check, show, solve and generate maps.",
}

WELCOME = """\
Play, replay and batch-run two small games.

  simulator play fountain      find the Fountain of Objects in the dark
  simulator play dungeon       grab the gold before the bot catches you
  simulator replay             watch your last game
  simulator run dungeon        let the bots play 1,000 matches

`simulator --help` lists every command."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # the shell is asking for completions
                return None
            if cmd_name == "help":
                click.echo(ctx.get_help())
                ctx.exit()
            raise click.UsageError(str(unknown("command", cmd_name, COMMANDS)), ctx)
        command: click.Command = import_module(f"{__package__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # Click would make a failed check of it
            ctx.exit(INTERRUPTED)

    def _main_shell_completion(self, *arguments: Any, **settings: Any) -> None:
        try:
            super()._main_shell_completion(*arguments, **settings)
        except KeyError, ValueError, IndexError:
            raise InputError("_SIMULATOR_COMPLETE is set, but the shell's COMP_WORDS and COMP_CWORD are not") from None

    def main(self, *arguments: Any, **settings: Any) -> Any:
        try:
            try:
                return super().main(*arguments, **settings)
            finally:
                sys.stdout.flush()
        except InputError as error:
            note(f"Error: {error}")
        except OSError as error:
            note(f"Error: {error.filename or 'output'}: {str(error.strerror or error).lower()}")
        sys.exit(BAD_INPUT)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dungeon-simulator")
@click.pass_context
def simulator(ctx: click.Context) -> None:
    """Play, replay, verify and batch-run Dungeon of Doom and the Fountain of Objects."""
    if ctx.invoked_subcommand is None:
        click.echo(WELCOME)


def main() -> None:
    gc.set_threshold(20_000)  # imports make many objects and no garbage
    prepare_streams()
    interrupt_on_stop_signals()
    try:
        simulator(prog_name="simulator")
    except KeyboardInterrupt:
        end_by_signal()
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            end_by_signal()
        gc.freeze()  # or Python would search them all once more as it leaves
        raise
