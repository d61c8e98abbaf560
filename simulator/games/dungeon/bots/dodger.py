"""The strongest human."""

from attrs import define, field
from attrs.validators import ge

from simulator.games.dungeon.bots.escape import STAY, WAYPOINT_STEPS, EscapePlan
from simulator.games.dungeon.kit import (
    DIRECTIONS,
    LOOK,
    MOVES,
    NO_ZONE,
    NOWHERE,
    PICKUP,
    Answer,
    AvoidZone,
    Event,
    GoldSeeker,
    Kind,
    Reply,
    RivalBelief,
    are_in_sight,
    beside,
    scratch,
    steps_between,
)

ALARM_STEPS, ALARM_CHANCE = 4, 0.05  # it dodges while the rival is this likely to be this near
WARY_TURNS = 8
STILL_SIGHTINGS = 8  # of the rival on one tile, after which it is only an obstacle
ALONE_TURNS = 1500  # without a sight of the rival, after which it saves its looks


@define
class Dodger:
    """Gathers the gold with a look after every step. Near a rival it weighs each command against the risk."""

    caution: float = field(default=50.0, validator=ge(0))  # what being caught costs, in steps
    curiosity: float = field(default=0.7, validator=ge(0))  # what a look is worth, for each turn since the last
    greed: float = field(default=4.0, validator=ge(0))  # what picking up gold is worth
    patience: int = field(default=60, validator=ge(1))  # so many sightings without new gold halve the caution
    clearance: int = field(default=2, validator=ge(0))  # steps that a route keeps from where the rival was seen

    seeker: GoldSeeker = field(init=False, factory=GoldSeeker)
    belief: RivalBelief = field(init=False, factory=RivalBelief)
    escape: EscapePlan = field(init=False, factory=scratch(EscapePlan), eq=False, repr=False)
    command: Event = field(init=False, default=LOOK)
    waypoint: int = field(init=False, default=NOWHERE)  # a few steps along the last route
    blind_turns: int = field(init=False, default=0)
    sightings: int = field(init=False, default=0)  # since the last gold
    seen_at: int = field(init=False, default=NOWHERE)  # where the rival was seen, until that tile is seen empty
    times_seen_there: int = field(init=False, default=0)

    def begin(self, seed: int, opening: Reply) -> None:
        self.seeker.begin(seed)
        self.belief.begin()
        self.command, self.waypoint, self.seen_at = LOOK, NOWHERE, NOWHERE
        self.blind_turns = self.sightings = self.times_seen_there = 0

    def act(self) -> Event:
        return self.command

    def hear(self, event: Event, reply: Reply) -> None:
        navigator = self.seeker.navigator
        items_known = navigator.gold_known + navigator.exits_known
        navigator.hear(event, reply)
        self.belief.update(navigator)
        self.blind_turns += 1
        if navigator.has_just_looked:
            self._watch_rival()
        elif reply.answer == Answer.PICKED_UP:
            self.sightings, self.waypoint = 0, NOWHERE
        is_alarmed = not self._rival_is_still and self.belief.chance_within(navigator.here, ALARM_STEPS) > ALARM_CHANCE
        has_news = is_alarmed or navigator.rival_is_near or items_known != navigator.gold_known + navigator.exits_known
        if (navigator.has_just_looked and (has_news or navigator.needs_route)) or (
            is_alarmed and self.waypoint == NOWHERE
        ):
            self._plan()
        self.command = self._dodge() if is_alarmed and not navigator.can_leave else self._walk()

    @property
    def _rival_is_still(self) -> bool:
        return self.times_seen_there >= STILL_SIGHTINGS

    def _watch_rival(self) -> None:
        navigator = self.seeker.navigator
        self.blind_turns = 0
        if navigator.rival_is_near:
            self.sightings += 1
            self.times_seen_there = self.times_seen_there + 1 if navigator.rival == self.seen_at else 1
            self.seen_at = navigator.rival
            navigator.mark_searched(navigator.rival)  # or exploring would lead to the tile that it hides
        elif navigator.rival != self.seen_at and are_in_sight(navigator.here, self.seen_at):
            self.seen_at, self.times_seen_there = NOWHERE, 0
        if navigator.route.length and navigator.is_wall(beside(navigator.here, navigator.route.heading)):
            navigator.route.clear()

    def _plan(self) -> None:
        navigator = self.seeker.navigator
        navigator.route.clear()
        if self.seeker.next_step() != PICKUP:
            navigator.avoid = self._zone_to_avoid()
            while not self.seeker.plan() and navigator.avoid != NO_ZONE:
                navigator.avoid = AvoidZone(navigator.avoid.centre) if navigator.avoid.is_wide else NO_ZONE
        self.waypoint = navigator.here
        for number in range(min(navigator.route.length, WAYPOINT_STEPS)):
            self.waypoint = beside(self.waypoint, navigator.route.step(number))
            if not navigator.is_open(self.waypoint):
                break

    def _zone_to_avoid(self) -> AvoidZone:
        navigator = self.seeker.navigator
        if self._rival_is_still:
            return AvoidZone(self.seen_at)
        if navigator.turns_since_rival > WARY_TURNS:
            return NO_ZONE
        gap = steps_between(navigator.here, navigator.last_rival) - 1
        return AvoidZone(navigator.last_rival, max(min(gap, self.clearance), 0))

    def _walk(self) -> Event:
        navigator, command = self.seeker.navigator, self.seeker.next_step()
        if command.kind != Kind.MOVE:
            return command
        is_wary = min(navigator.turns_since_rival, navigator.turns) < ALONE_TURNS
        is_blocked = beside(navigator.here, command.direction) == self.seen_at
        return LOOK if is_blocked or (is_wary and self.blind_turns) else command

    def _dodge(self) -> Event:
        navigator, escape, task = self.seeker.navigator, self.escape, self.seeker.next_step()
        caution = self.caution / (1 + self.sightings / self.patience)
        escape.work_out(navigator, self.belief, self.waypoint, caution)
        best, worth = LOOK, self.curiosity * self.blind_turns
        if task.kind in (Kind.PICKUP, Kind.HELLO) and self.greed > worth:
            best, worth = task, self.greed
        least = escape.cost(STAY) - worth
        for direction in DIRECTIONS:
            collision = caution * self.belief.chance(beside(navigator.here, direction))
            cost = collision + escape.cost(STAY.toward(direction))
            if cost < least:
                best, least = MOVES[direction], cost
        return best
