"""A match's whole state. Its JSON is in servers' stores, so a new field needs a default."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from gridparty.match.options import Options
from gridparty.match.roster import Member, Roster
from gridparty.match.round import Round
from gridparty.match.series import Series
from gridparty.match.standings import Entrant
from gridparty.protocol.messages import Phase, Standing


@dataclass(slots=True)
class Clock:
    """The round's clock, read off the room's time."""

    banked_ms: int = 0
    running_since: int | None = None

    def read(self, at: int) -> int:
        return self.banked_ms + (0 if self.running_since is None else at - self.running_since)

    def time_of(self, reading_ms: int | None) -> int | None:
        """The room's time at which the clock will show `reading_ms`, if it is running."""
        if reading_ms is None or self.running_since is None:
            return None
        return self.running_since + reading_ms - self.banked_ms

    def run(self, running: bool, at: int) -> bool:
        """Start or stop. Returns whether that was a change."""
        if running == (self.running_since is not None):
            return False
        self.banked_ms, self.running_since = self.read(at), at if running else None
        return True


@dataclass(slots=True)
class CurrentRound:
    """The current or last round, and what the room adds to it."""

    round: Round
    replay: str
    ranked: bool
    entrants: dict[int, Entrant] = field(default_factory=dict)
    clock: Clock = field(default_factory=Clock)
    shown: bool = False
    """Whether the first countdown is over, so that the boards may be seen."""
    countdown_until: int | None = None
    paused_by: list[int] = field(default_factory=list)
    excused_until: int = 0
    """After a restart, a team's absent players keep their places until then."""
    standings: list[Standing] = field(default_factory=list)

    def now_ms(self, at: int) -> int:
        reading, limit = self.clock.read(at), self.round.ends_at_ms
        return reading if limit is None or reading < limit else limit

    def enrol(self, seat: int, member: Member) -> None:
        member.playing = True
        self.entrants[seat] = Entrant(seat, member.name, member.colour, member.bot)
        self.ranked = self.ranked and not member.bot


@dataclass(slots=True)
class State:
    options: Options
    password_hash: str = ""
    unlisted: bool = False
    at: int = 0
    """The time of the last event."""
    phase: Phase = "lobby"
    round_number: int = 0
    seed_hash: str | None = None
    roster: Roster = field(default_factory=Roster)
    series: Series = field(default_factory=Series)
    play: CurrentRound | None = None

    @property
    def live(self) -> CurrentRound | None:
        """The round that is under way, if there is one."""
        return None if self.phase == "finished" else self.play


STATE = TypeAdapter(State)
