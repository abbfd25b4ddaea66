"""What each member is told. Every secret is kept or given away here."""

from collections.abc import Iterable
from typing import NamedTuple

from gridparty.match.roster import Member
from gridparty.match.round import BoardSlot
from gridparty.match.state import CurrentRound, State
from gridparty.protocol.messages import Diff, Message, Player, Progress, Result, Room


class Post(NamedTuple):
    """A message, and the ids of the members that it is for. None is everyone."""

    to: list[int] | None
    message: Message


class Broadcaster:
    """Gathers, in order, the messages that one event causes."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.posts: list[Post] = []
        self.room_changed = False

    def tell(self, member: Member, message: Message) -> None:
        self.posts.append(Post([member.id], message))

    def diff(self, play: CurrentRound, diff: Diff) -> None:
        if self._open_to_all(play):
            self.posts.append(Post(None, diff))
        elif play.shown:
            table = play.round.tables[diff.board]
            viewers, others = self._audience(play, table, self._state.roster.members.values())
            self.posts.append(Post(viewers, diff))
            if others and diff.status:
                self.posts.append(Post(others, Progress(board=table.number, status=table.status)))

    def boards(self, members: Iterable[Member]) -> None:
        """Each board whole, for those who may see it, and its progress for the rest."""
        play = self._state.play
        if play is None or not play.shown:
            return
        for table in play.round.tables.values():
            viewers, others = self._audience(play, table, members)
            if viewers:
                self.posts.append(Post(viewers, table.snapshot(self._state.round_number)))
            if others:
                self.posts.append(Post(others, Progress(board=table.number, status=table.status)))

    def room(self) -> None:
        """Announce the room, if it has changed."""
        if self.room_changed:
            self.room_changed = False
            self.posts.append(Post(None, describe(self._state)))

    def result(self, play: CurrentRound, to: list[int] | None = None) -> None:
        series = self._state.series
        result = Result(
            seed=play.round.setup.seed,
            standings=play.standings,
            tally=series.tally(),
            series_winner=series.winner,
            replay=play.replay,
            ranked=play.ranked,
        )
        self.posts.append(Post(to, result))

    @staticmethod
    def _open_to_all(play: CurrentRound) -> bool:
        setup = play.round.setup
        return play.shown and (
            setup.mode == "coop" or play.round.ended or setup.settings["show_boards"] == "all"
        )

    def _audience(
        self, play: CurrentRound, table: BoardSlot, members: Iterable[Member]
    ) -> tuple[list[int], list[int]]:
        """Those who may see the board, and those who may not."""
        everyone = self._open_to_all(play)
        watchers = play.round.setup.settings["show_boards"] == "spectators"
        viewers: list[int] = []
        others: list[int] = []
        for member in members:
            sees = everyone or (member.seat == table.number if member.playing else watchers)
            (viewers if sees else others).append(member.id)
        return viewers, others


def describe(state: State) -> Room:
    """The room as of its last event."""
    play, options, seated = state.play, state.options, state.roster.seated()
    upcoming = options.settle(sum(member.connected for member in seated.values()))
    settings = dict(play.round.setup.settings) if play else upcoming.model_dump(mode="json")
    layout = settings.pop("layout", None)
    countdown_until = play.countdown_until if play else None
    could_rank = options.ranked(upcoming) and not any(member.bot for member in seated.values())
    return Room(
        game=options.game,
        mode=options.mode,
        settings=settings,
        phase=state.phase,
        round=state.round_number,
        host=state.roster.host,
        players=[_player(seat, member) for seat, member in seated.items()],
        seed_hash=state.seed_hash,
        elapsed_ms=play.now_ms(state.at) if play else 0,
        ends_at_ms=play.round.ends_at_ms if play else None,
        clock_running=play is not None and play.clock.running_since is not None,
        countdown_ms=None if countdown_until is None else countdown_until - state.at,
        paused_by=play.paused_by if play else [],
        spectators=[member.name for member in state.roster.spectators() if member.connected],
        next_seed=options.seed or None,
        has_layout=layout is not None,
        locked=bool(state.password_hash),
        unlisted=state.unlisted,
        ranked=state.live.ranked if state.live else could_rank,
        in_series=state.series.open,
        tally=state.series.tally(),
    )


def _player(seat: int, member: Member) -> Player:
    return Player(
        seat=seat,
        name=member.name,
        connected=member.connected,
        colour=member.colour,
        ready=member.ready or member.bot,
        bot=member.bot,
        playing=member.playing,
        ping_ms=member.ping_ms,
    )
