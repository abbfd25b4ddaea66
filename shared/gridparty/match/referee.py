"""What follows by itself from the state of a match and the time: phases, clocks and absences.

lobby ──start──▶ countdown ──time──▶ playing ──all done, time up, finish──▶ finished
  ▲                ▲    ▲               │                                    │  │
  │                │    └── paused ◀────┘                                    │  │
  │                └───────────────────────────── start ─────────────────────┘  │
  └──────────────────────────── other settings ─────────────────────────────────┘
"""

from collections.abc import Iterable

from gridparty.match.broadcaster import Broadcaster
from gridparty.match.roster import SEAT_AWAY_MS, Member
from gridparty.match.round import MAX_STEPS
from gridparty.match.standings import standings
from gridparty.match.state import CurrentRound, State
from gridparty.protocol.messages import Diff, Phase

RACER_AWAY_MS = 60_000


class Referee:
    def __init__(self, state: State, broadcaster: Broadcaster) -> None:
        self._state = state
        self._broadcaster = broadcaster
        self._alarm = self._next_alarm()

    def due(self) -> int | None:
        """The room's time at which something next happens by itself."""
        play, alarm = self._state.play, self._alarm
        tick = play.clock.time_of(play.round.due_ms()) if play else None
        return tick if alarm is None or (tick is not None and tick < alarm) else alarm

    def tick(self) -> None:
        """Step the boards that are due, and whatever else is."""
        play, at = self._state.play, self._state.at
        if play and self._state.phase == "playing":
            now_ms, due_ms = play.now_ms(at), play.round.due_ms()
            if due_ms is not None and due_ms <= now_ms:
                self.moved(play, play.round.tick(now_ms))
        if self._alarm is not None and self._alarm <= at:
            self.review()

    def moved(self, play: CurrentRound, diffs: Iterable[Diff]) -> None:
        """Tell of a step on the boards. Most change nothing else, and skip the review."""
        first = play.clock.running_since is None and play.round.started
        momentous = first or play.round.steps >= MAX_STEPS
        for diff in diffs:
            self._broadcaster.diff(play, diff)
            if "outcome" in diff.status or play.round.tables[diff.board].done:
                momentous = True
                self._broadcaster.room_changed |= play.round.ends_at_ms is not None
        if momentous:
            self.review()

    def review(self) -> None:
        """Draw every consequence of the state as it now is, and announce them in order."""
        state, broadcaster = self._state, self._broadcaster
        if (play := state.live) and not self._end_if_over(play):
            self._review_phase(play)
            broadcaster.room_changed |= state.roster.review_host(state.at)
            broadcaster.room()
            self._review_team(play)
            self._end_if_over(play)
        for member in list(state.roster.members.values()):
            if member.away_for(state.at, SEAT_AWAY_MS) and not (state.live and member.playing):
                self.remove(member)
        broadcaster.room_changed |= state.roster.review_host(state.at)
        broadcaster.room()
        self._alarm = self._next_alarm()

    def count_down(self, play: CurrentRound) -> None:
        play.paused_by = []
        play.countdown_until = self._state.at + play.round.setup.settings["countdown"] * 1000
        self._enter("countdown")

    def pause(self, play: CurrentRound) -> None:
        play.countdown_until, play.ranked = None, False
        self._enter("paused")

    def end(self, play: CurrentRound, *, counts: bool = True) -> None:
        state = self._state
        play.clock.run(False, state.at)
        play.round.end(play.now_ms(state.at))
        play.shown, play.countdown_until, play.paused_by = True, None, []
        for seat, member in state.roster.seated().items():
            if member.playing:
                play.entrants[seat].ping_ms = member.ping_ms
        play.standings = standings(play.round, play.entrants.values())
        if counts:
            state.series.score(play.standings)
        state.series.decide()
        self._enter("finished")
        state.roster.review_host(state.at)
        self._broadcaster.boards(state.roster.members.values())
        self._broadcaster.room()
        self._broadcaster.result(play)

    def remove(self, member: Member) -> None:
        del self._state.roster.members[member.id]
        self.unseat(member)

    def unseat(self, member: Member) -> None:
        """Take the seat away. Its owner forfeits an unfinished race, and the series."""
        state, seat, played = self._state, member.seat, member.playing
        member.seat, member.playing, member.ready = None, False, False
        self._broadcaster.room_changed = True
        if seat is None:
            return
        was_open = state.series.open
        state.series.forfeit(seat)
        if play := state.live:
            play.paused_by = [other for other in play.paused_by if other != seat]
            racing = played and state.options.mode == "race"
            if racing and (was_open or play.round.tables[seat].board.outcome == "playing"):
                self._tell(play, play.round.forfeit(play.now_ms(state.at), seat))
        elif was_open and state.play:
            state.series.decide()
            if state.series.winner is not None:
                state.roster.review_host(state.at)
                self._broadcaster.room()
                self._broadcaster.result(state.play)

    def _enter(self, phase: Phase) -> None:
        self._state.phase = phase
        self._broadcaster.room_changed = True

    def _tell(self, play: CurrentRound, diffs: list[Diff]) -> None:
        for diff in diffs:
            self._broadcaster.diff(play, diff)

    def _review_phase(self, play: CurrentRound) -> None:
        state = self._state
        if play.countdown_until is not None and play.countdown_until <= state.at:
            play.countdown_until = None
            self._enter("playing")
            if not play.shown:
                play.shown = True
                self._broadcaster.boards(state.roster.members.values())
        if state.phase == "playing" and play.paused_by and self._all_asked(play):
            self.pause(play)
        running = state.phase == "playing" and state.roster.attended and play.round.started
        self._broadcaster.room_changed |= play.clock.run(running, state.at)

    def _all_asked(self, play: CurrentRound) -> bool:
        """One voice pauses a team. A race needs every person who is still running in it."""
        return self._state.options.mode == "coop" or all(
            seat in play.paused_by
            for seat, member in self._racers(play).items()
            if member.connected and not member.bot
        )

    def _racers(self, play: CurrentRound) -> dict[int, Member]:
        """The players whose boards are unfinished."""
        return {
            seat: member
            for seat, member in self._state.roster.seated().items()
            if member.playing and not play.round.table_of(seat).done
        }

    def _review_team(self, play: CurrentRound) -> None:
        """Tell a shared board who is at it. It hears nothing while the round stands still."""
        state = self._state
        if state.options.mode != "coop" or state.phase != "playing" or not state.roster.attended:
            return
        now_ms, seated, present = play.now_ms(state.at), state.roster.seated(), play.round.present
        for seat, member in seated.items():
            if member.connected and seat not in present:
                self._tell(play, play.round.arrive(now_ms, seat))
        excused = state.at < play.excused_until and not play.round.game.realtime
        for seat in list(present):
            if seat not in seated or not (seated[seat].connected or excused):
                self._tell(play, play.round.depart(now_ms, seat))

    def _end_if_over(self, play: CurrentRound) -> bool:
        state, racers, limit = self._state, self._racers(play), play.round.ends_at_ms
        deserted = (
            state.options.mode == "race"
            and state.phase == "playing"
            and state.roster.attended
            and all(member.away_for(state.at, RACER_AWAY_MS) for member in racers.values())
        )
        time_up = limit is not None and play.clock.read(state.at) >= limit
        if racers and not (deserted or time_up or play.round.steps >= MAX_STEPS):
            return False
        self.end(play)
        return True

    def _next_alarm(self) -> int | None:
        state = self._state
        times: list[int | None] = [*state.roster.deadlines()]
        if play := state.live:
            times += (play.countdown_until, play.excused_until)
            times.append(play.clock.time_of(play.round.ends_at_ms))
            for member in self._racers(play).values():
                if member.away_since is not None:
                    times.append(member.away_since + RACER_AWAY_MS)
        return min((time for time in times if time is not None and time > state.at), default=None)
