"""Kills live games at random moments, and prints how many replies each had shown. Forking spares their start-up."""

import os
import random
import signal
import sys
import time

from simulator.cli import play, resume  # noqa: F401
from simulator.cli.main import simulator
from simulator.core.registry import find_game
from simulator.ui import pipe  # noqa: F401


def replies_shown_before_a_kill(arguments, delay):
    shown, output = os.pipe()
    if (child := os.fork()) == 0:
        os.dup2(os.open("commands.txt", os.O_RDONLY), 0)
        os.dup2(output, 1)
        try:
            simulator(arguments)
        finally:
            os._exit(1)
    os.close(output)
    with os.fdopen(shown, "rb", buffering=0) as replies:
        first = replies.read(1)
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return (first + replies.readall()).count(b"\n")


find_game("dungeon")
chance = random.Random(0)
for number in range(int(sys.argv[1])):
    arguments = ["play", "dungeon", "--map", "map.txt", "--bot", "random", "--record", f"{number}.jsonl"]
    print(replies_shown_before_a_kill(arguments, chance.random() * 0.004), flush=True)
