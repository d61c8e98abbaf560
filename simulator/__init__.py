"""A replayable game simulator. `docs/api.md` describes what is exported here.

Every command imports this file, so the names are loaded only when they are first used.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from simulator.api import InputError, Playthrough, assert_replay_holds, fold, load, matches, run, start

__all__ = ["InputError", "Playthrough", "assert_replay_holds", "fold", "load", "matches", "run", "start"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from simulator import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
