"""A match: what each event may do, and what it does."""

from dataclasses import replace
from typing import Any, assert_never

from gridparty.errors import Refusal
from gridparty.games import GAMES
from gridparty.games.base import IDLE_MS, Settings
from gridparty.match import events
from gridparty.match.broadcaster import Broadcaster, Post
from gridparty.match.options import Options
from gridparty.match.referee import Referee
from gridparty.match.roster import Member
from gridparty.match.round import Round
from gridparty.match.series import Series
from gridparty.match.state import CurrentRound, State
from gridparty.protocol import MAX_PLAYERS
from gridparty.protocol.messages import Ack
from gridparty.protocol.text import unique_name
from gridparty.seeds import seed_hash


class Match:
    """Applying the same events to the same state gives the same state and the same messages."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._broadcaster = Broadcaster(state)
        self._referee = Referee(state, self._broadcaster)

    def due(self) -> int | None:
        """When a `Ticked` is next needed. It must come before any later event."""
        return self._referee.due()

    def apply(self, event: events.Event) -> list[Post]:
        """The messages that the event causes, or a `Refusal` if it may not happen."""
        before, self.state.at = self.state.at, event.at
        posts = self._broadcaster.posts = []
        try:
            if type(event) is events.Acted:
                self._act(event)
            elif type(event) is events.Ticked:
                self._referee.tick()
            else:
                self._administer(event)
                self._referee.review()
        except Refusal:
            self.state.at = before
            raise
        return posts

    def boards_for(self, member: Member) -> list[Post]:
        """The answer to `sync`."""
        posts = self._broadcaster.posts = []
        self._broadcaster.boards([member])
        return posts

    def line_up(self, member: Member) -> tuple[Settings, list[int]]:
        """The settings and seats of a round started now, if `member` may start one."""
        state, options = self.state, self.state.options
        state.roster.require_host(member)
        self._require_no_round()
        seats = [
            seat
            for seat, player in state.roster.seated().items()
            if player.connected or options.mode == "race"
        ]
        settings = options.settle(len(seats))
        GAMES[options.game].admit(settings, options.mode, len(seats))
        return settings, seats

    def puzzle(self, member: Member) -> Any:
        """What a hint would be worked out from, if `member` may have one now."""
        play = self.state.play
        self._seat_of(member)
        if self.state.options.mode != "coop":
            raise Refusal("bad_action", "There are no hints in a race.")
        if play is None or self.state.phase not in ("playing", "finished"):
            raise Refusal("wrong_phase", "The round is not being played just now.")
        puzzle = play.round.tables[0].board.puzzle()
        if puzzle is None:
            raise Refusal("bad_action", "There is no hint to give.")
        return puzzle

    def _act(self, event: events.Acted) -> None:
        state, play = self.state, self.state.play
        member = state.roster.members[event.member]
        seat = self._seat_of(member)
        if event.n <= member.n:
            self._broadcaster.tell(member, Ack(n=event.n))
            return
        if event.round is not None and event.round != state.round_number:
            raise Refusal("stale", "That move was meant for another round.")
        if play is None or state.phase != "playing" or (member.level and not state.roster.attended):
            raise Refusal("wrong_phase", "The round is not being played just now.")
        if not member.playing:
            raise Refusal("bad_action", "You joined during this race. You are in the next one.")
        missed = play.round.missed(seat, event.seen)
        diff = play.round.act(play.now_ms(event.at), seat, event.n, event.action, missed)
        member.n = event.n
        if diff is None or diff.n is None:
            self._broadcaster.tell(member, Ack(n=event.n))
        self._referee.moved(play, (diff,) if diff else ())

    def _administer(self, event: events.Event) -> None:
        if isinstance(event, events.Entered):
            return self._enter(event)
        if isinstance(event, events.Restarted):
            return self._restart()
        assert not isinstance(event, events.Acted | events.Ticked)
        member = self.state.roster.members[event.member]
        match event:
            case events.Returned():
                return self._welcome(member)
            case events.Reseated():
                return self._reseat(member, event.spectate)
            case events.Finished():
                return self._finish(member)
            case events.Dropped():
                member.away_since, member.ping_ms = event.at, None
            case events.Left():
                self._referee.remove(member)
            case events.Marked():
                self._mark(member, event)
            case events.HandedOver():
                self._hand_over(member, event.seat)
            case events.Configured():
                self._configure(member, event)
            case events.Started():
                self._start(member, event)
            case events.Paused():
                self._pause(member, event.paused)
            case events.Hinted():
                self._require_round().ranked = False
            case _:
                assert_never(event)
        self._broadcaster.room_changed = True
        return None

    def _enter(self, event: events.Entered) -> None:
        roster = self.state.roster
        name = unique_name(event.name, [member.name for member in roster.members.values()])
        member = Member(event.member, name, event.token_hash, event.bot, event.level)
        member.away_since = event.at
        if not event.spectate:
            self._sit(member)
        roster.members[member.id] = member
        roster.next_id = member.id + 1
        self._welcome(member)

    def _sit(self, member: Member) -> None:
        state = self.state
        state.roster.seat(member, MAX_PLAYERS[state.options.mode])
        if state.live and state.options.mode == "coop":
            state.live.enrol(self._seat_of(member), member)

    def _welcome(self, member: Member) -> None:
        state, was_over = self.state, self.state.phase == "finished"
        stood_still = state.phase == "playing" and not state.roster.attended
        member.away_since = None
        if play := state.live:
            if member.seat is not None and not member.playing and state.options.mode == "coop":
                play.enrol(member.seat, member)
            if stood_still and state.roster.attended and play.round.game.realtime:
                self._referee.count_down(play)
        self._broadcaster.boards([member])
        self._broadcaster.room_changed = True
        self._referee.review()
        if was_over and state.play:
            self._broadcaster.result(state.play, [member.id])

    def _reseat(self, member: Member, spectate: bool) -> None:
        if spectate and member.seat is not None:
            if member.playing:
                self._require_no_round()
            self._referee.unseat(member)
        elif not spectate and member.seat is None:
            self._sit(member)
        self._welcome(member)

    def _mark(self, member: Member, event: events.Marked) -> None:
        self._seat_of(member)
        if event.colour is not None:
            others = [m for m in self.state.roster.seated().values() if m is not member]
            if any(other.colour == event.colour for other in others):
                raise Refusal("bad_action", "Another player has that colour.")
            member.colour = event.colour
        if event.ready is not None:
            member.ready = event.ready

    def _hand_over(self, member: Member, seat: int) -> None:
        roster = self.state.roster
        roster.require_host(member)
        heir = roster.seated().get(seat)
        if heir is None or heir.bot or not heir.connected:
            raise Refusal("bad_action", "Only a person who is connected can be the host.")
        roster.host = seat

    def _configure(self, member: Member, event: events.Configured) -> None:
        state, old = self.state, self.state.options
        state.roster.require_host(member)
        game = event.game or old.game
        kept = {} if event.reset or game != old.game else old.chosen
        seed = old.seed if event.seed is None else event.seed
        new = Options(game, event.mode or old.mode, kept | (event.settings or {}), seed)
        if new != old or event.end_series:
            self._check_options(new, locked=state.series.open and not event.end_series)
            state.options = new
        if replace(new, seed=old.seed) != old or event.end_series:
            state.phase, state.play, state.series = "lobby", None, Series()
            for player in state.roster.members.values():
                player.playing = False
        if event.password_hash is not None:
            state.password_hash = event.password_hash
        if event.unlisted is not None:
            state.unlisted = event.unlisted

    def _check_options(self, options: Options, *, locked: bool) -> None:
        self._require_no_round()
        if locked:
            raise Refusal("wrong_phase", "The settings are locked until the series is over.")
        players, capacity = len(self.state.roster.seated()), MAX_PLAYERS[options.mode]
        if players > capacity:
            raise Refusal("bad_settings", "Co-op is for at most {n} players.", n=capacity)
        options.settle(players)

    def _start(self, member: Member, event: events.Started) -> None:
        state, setup = self.state, event.setup
        settings, _ = self.line_up(member)
        play = state.play = CurrentRound(
            Round.deal(setup), event.replay, state.options.ranked(settings)
        )
        for seat, player in state.roster.seated().items():
            player.playing = player.ready = False
            if seat in setup.seats:
                play.enrol(seat, player)
        if not state.series.open:
            state.series = Series(settings.rounds)
        if setup.mode == "race":
            state.series.enter(setup.seats)
        state.options = replace(state.options, seed="")
        state.round_number += 1
        state.seed_hash = seed_hash(setup.seed)
        self._referee.count_down(play)

    def _pause(self, member: Member, paused: bool) -> None:
        seat, play, phase = self._seat_of(member), self._require_round(), self.state.phase
        if not member.playing and (paused or play.paused_by):
            raise Refusal("bad_action", "You joined during this race. You are in the next one.")
        if paused and phase == "countdown":
            raise Refusal("wrong_phase", "The round is not being played just now.")
        play.paused_by = [other for other in play.paused_by if other != seat]
        if paused:
            play.paused_by.append(seat)
        elif phase == "paused":
            self._referee.count_down(play)

    def _finish(self, member: Member) -> None:
        self.state.roster.require_host(member)
        play = self._require_round()
        won = any(table.board.outcome == "won" for table in play.round.tables.values())
        self._referee.end(play, counts=won)

    def _restart(self) -> None:
        state = self.state
        for member in state.roster.members.values():
            if member.level is None:
                member.away_since, member.ping_ms = state.at, None
        if play := state.live:
            play.excused_until = state.at + IDLE_MS
            if play.round.game.realtime and state.phase != "paused":
                play.paused_by = []
                self._referee.pause(play)

    @staticmethod
    def _seat_of(member: Member) -> int:
        if member.seat is None:
            raise Refusal("bad_action", "You are watching. Take a seat to play.")
        return member.seat

    def _require_round(self) -> CurrentRound:
        if play := self.state.live:
            return play
        raise Refusal("wrong_phase", "No round is under way.")

    def _require_no_round(self) -> None:
        if self.state.live:
            raise Refusal("wrong_phase", "That has to wait until the round is over.")
