"""The gatherer, with two parameters and a note: `simulator run dungeon --human 'python:wary.py:Wary(caution=3)'`."""

from attrs import define
from gatherer import Gatherer

from simulator.games.dungeon.kit import NO_ZONE, NOWHERE, AvoidZone, Event, Reply, steps_between


@define
class Wary(Gatherer):
    """Keeps away from where it last saw its rival."""

    caution: int = 2  # how many steps away
    memory: int = 6  # for how many turns

    def hear(self, event: Event, reply: Reply) -> None:
        Gatherer.hear(self, event, reply)
        navigator = self.navigator
        if navigator.rival != NOWHERE:
            room = steps_between(navigator.here, navigator.rival) - 1
            navigator.avoid = AvoidZone(navigator.rival, min(self.caution, room))
            navigator.route.clear()
            if not navigator.head_for_view():
                navigator.search_again()
                navigator.head_for_view()
        elif navigator.turns_since_rival > self.memory:
            navigator.avoid = NO_ZONE

    def note(self) -> str:
        return "" if self.navigator.avoid == NO_ZONE else "keeping away"
