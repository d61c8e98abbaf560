from pathlib import Path
from tempfile import TemporaryDirectory

import click

from simulator.cli import options
from simulator.cli.output import note, say
from simulator.cli.source import open_match
from simulator.core import limits
from simulator.core.errors import blaming
from simulator.core.shell import join_command
from simulator.core.text import counted, printable
from simulator.match.header import Parent
from simulator.match.recording import replay_bytes
from simulator.match.starting import PlayOptions
from simulator.match.transcript import verdict
from simulator.players.code_files import files_of_players
from simulator.players.external import ProcessOptions
from simulator.regression.shrink import Shrinker, failing, script_lines, script_of
from simulator.storage.files import refuse_to_overwrite, write_atomically


@click.command("shrink")
@click.argument("source", type=options.PATH)
@options.match
@click.option("-o", "--output", type=options.PATH, metavar="FILE", required=True, help="The replay to write.")
@click.option("--bot", metavar="PLAYER", help="Who plays the bot. Default: the recorded one, if it is built in.")
@click.option("--test", metavar="COMMAND", help="Keep what makes `COMMAND FILE` fail, in place of the ending.")
@options.turn_timeout
@options.force
def command(
    source: Path, number: int | None, output: Path, bot: str | None, test: str | None, turn_timeout: float, force: bool
) -> None:
    """Drop the human's commands from a game while it still ends in the same way. The bot plays afresh.

    SOURCE is a replay, or a saved run with --match. The human's script goes to standard output.
    """
    refuse_to_overwrite(output, force, sources=[source, *files_of_players(bot, test and f"exec:{test}")])
    match, fault = open_match(source, number)
    if fault:
        raise fault
    chosen = PlayOptions(bot=bot, process_options=ProcessOptions(turn_timeout))
    shrinker = Shrinker(match, Parent(printable(source.name), 0, number), chosen)
    with blaming(source), TemporaryDirectory() as folder:
        if test is None:
            shrunk = shrinker.keeping_the_ending()
        else:
            shrunk = shrinker.keeping_the_failure(failing(test, Path(folder, output.name)))
    write_atomically(output, replay_bytes(shrunk), force)

    again = ["simulator", "resume", str(output), "--turn", "0", "--human", "script:SCRIPT"]
    again += ["--bot", bot] if bot else []
    if not match.config.max_turns and shrunk.timeline.turns >= limits.DEFAULT_TURNS:
        again += ["--max-turns", str(limits.TURNS)]
    script = script_lines(shrunk)
    was = f"{counted(len(script_of(match)), 'command')} to {len(script):,}, in {counted(shrinker.trials, 'trial')}"
    note(f"Wrote {output}: {verdict(shrunk)}. The human's script went from {was}.")
    if test is not None and not script:
        note("The test fails without any command of the human. Check that it can pass at all.")
    note(f"Save it as SCRIPT, and this repeats the game: {join_command(again)}")
    if script:
        say("\n".join(script))
