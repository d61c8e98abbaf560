"""The public API. Import it from `simulator`."""

from simulator.api.playthrough import Playthrough, fold, load, start
from simulator.api.runs import assert_replay_holds, matches, run
from simulator.core.errors import InputError

__all__ = ["InputError", "Playthrough", "assert_replay_holds", "fold", "load", "matches", "run", "start"]
