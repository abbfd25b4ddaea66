"""A match's whole state. Its JSON is in servers' stores, so a new field needs a default."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from gridparty.cups import FORMATS
from gridparty.cups.base import CupState, Outlook
from gridparty.errors import Refusal
from gridparty.games import GAMES
from gridparty.match.history import Row
from gridparty.match.options import Options
from gridparty.match.roster import Member, Roster
from gridparty.match.round import Round
from gridparty.match.series import Series
from gridparty.match.standings import Entrant
from gridparty.modes import MODES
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
    """By seat, or by alias."""
    clock: Clock = field(default_factory=Clock)
    shown: bool = False
    """Whether the boards may be seen yet."""
    countdown_until: int | None = None
    paused_by: list[int] = field(default_factory=list)
    excused_until: int = 0
    """After a restart, a team's absent players keep their places until then."""
    standings: list[Standing] = field(default_factory=list)
    pause_until: int | None = None
    pauses: dict[str, int] = field(default_factory=dict)
    """How many each identity has asked for."""
    hints: dict[int, int] = field(default_factory=dict)
    """How many each seat has had."""
    wall_origin_ms: int | None = None
    """For a clock that never stops: the calendar's time at the room's time 0."""
    called_off: bool = False
    """Whether the host ended it between rivals before anyone had won."""

    @property
    def daily(self) -> str | None:
        return self.round.setup.daily

    def now_ms(self, at: int) -> int:
        reading, limit = self.clock.read(at), self.round.ends_at_ms
        return reading if limit is None or reading < limit else limit

    def enrol(self, seat: int, member: Member) -> None:
        member.playing = True
        self.entrants[seat] = Entrant(
            seat, member.name, member.colour, member.bot, level=member.level, person=member.person
        )
        self.ranked = self.ranked and not member.bot

    def hints_left(self, seat: int) -> int:
        """Of those that the seat's handicap gives."""
        handicap = self.round.setup.handicaps.get(seat)
        return max(0, handicap.hints - self.hints.get(seat, 0)) if handicap else 0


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
    closed: bool = False
    cup: CupState | None = None
    history: list[Row] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.options.game not in GAMES or self.options.mode not in MODES:
            raise ValueError("the room has a game or a mode that this version lacks")
        # Stores of 0.1.0 keep a series' wins by seat.
        by_seat = {str(seat): member.identity for seat, member in self.roster.seated().items()}
        self.series.wins = {by_seat.get(key, key): n for key, n in self.series.wins.items()}

    @property
    def live(self) -> CurrentRound | None:
        """The round that is under way, if there is one."""
        return None if self.phase == "finished" else self.play

    @property
    def capacity(self) -> int:
        if self.cup:
            return max(mode.max_players for mode in MODES.values())
        return self.options.capacity

    def cup_outlook(self) -> Outlook | None:
        return FORMATS[self.cup.plan.format].outlook(self.cup) if self.cup else None

    @property
    def in_cup(self) -> bool:
        """Whether a cup has begun, and is not over."""
        outlook = self.cup_outlook() if self.cup and self.cup.begun else None
        return outlook is not None and not outlook.over

    def require_round(self) -> CurrentRound:
        if play := self.live:
            return play
        raise Refusal("wrong_phase", "No round is under way.")

    def require_no_round(self) -> None:
        if self.live:
            raise Refusal("wrong_phase", "That has to wait until the round is over.")


STATE = TypeAdapter(State)
