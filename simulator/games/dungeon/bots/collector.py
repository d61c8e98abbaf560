"""The default human in batches."""

from attrs import define, field

from simulator.games.dungeon.kit import (
    LOOK,
    NO_ZONE,
    NOWHERE,
    Answer,
    AvoidZone,
    Event,
    GoldSeeker,
    Reply,
    are_in_sight,
    beside,
    steps_between,
)

ESCAPE_STEPS = 3  # without a stop, which take a player out of the sight of whoever comes to where it stood
WARY_TURNS = 6
WARY_RADIUS = 2
MOST_ESCAPES = 12  # without any gold to show for them, after which it is time to squeeze past


@define
class Collector:
    """Explores, gathers the gold and leaves. It runs from a rival that moves, and walks round one that does not."""

    evades: bool = True  # turned off only to measure what evasion is worth
    seeker: GoldSeeker = field(init=False, factory=GoldSeeker)
    threat: int = field(init=False, default=NOWHERE)  # where the rival was seen, until that tile is seen empty
    threat_is_still: bool = field(init=False, default=False)
    seen_at: int = field(init=False, default=0)
    escapes: int = field(init=False, default=0)

    def begin(self, seed: int, opening: Reply) -> None:
        self.seeker.begin(seed)
        self.threat, self.threat_is_still, self.seen_at, self.escapes = NOWHERE, False, 0, 0

    def act(self) -> Event:
        navigator = self.seeker.navigator
        if self.threat != NOWHERE and navigator.route.length and not navigator.can_leave:
            if navigator.turns - self.seen_at < ESCAPE_STEPS and not self.threat_is_still:
                return navigator.next_step()  # no time to pick anything up
            if beside(navigator.here, navigator.route.heading) == self.threat:
                return LOOK
        return self.seeker.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        navigator = self.seeker.navigator
        navigator.hear(event, reply)
        if reply.answer == Answer.PICKED_UP:
            self.escapes = 0
        if navigator.has_just_looked and self.evades:
            self._watch_rival()
        if navigator.needs_route:
            navigator.avoid = self._zone_to_avoid()
            while not self.seeker.plan() and navigator.avoid.is_wide:
                navigator.avoid = AvoidZone(self.threat)  # cornered, so any way past will do

    def _watch_rival(self) -> None:
        navigator = self.seeker.navigator
        if navigator.rival_is_near:
            self.escapes += 1
            self.threat_is_still = navigator.rival == self.threat or self.escapes > MOST_ESCAPES
            self.threat, self.seen_at = navigator.rival, navigator.turns
            navigator.route.clear()
            navigator.mark_searched(navigator.rival)  # or exploring would lead to the tile that it hides
        elif navigator.rival != self.threat and are_in_sight(navigator.here, self.threat):
            self.threat = NOWHERE

    def _zone_to_avoid(self) -> AvoidZone:
        navigator = self.seeker.navigator
        if self.threat == NOWHERE or self.threat_is_still:
            return AvoidZone(self.threat)
        gap = steps_between(navigator.here, self.threat) - 1
        if navigator.turns == self.seen_at:
            return AvoidZone(self.threat, min(gap, 1), ESCAPE_STEPS)  # the tiles that the rival can reach first
        if navigator.turns - self.seen_at <= WARY_TURNS:
            return AvoidZone(self.threat, max(min(gap, WARY_RADIUS), 0))
        return NO_ZONE
