"""A replayable game simulator. `docs/api.md` describes what is exported here."""

lazy from simulator.api import InputError, Playthrough, assert_replay_holds, fold, load, matches, run, start

__all__ = ["InputError", "Playthrough", "assert_replay_holds", "fold", "load", "matches", "run", "start"]
