"""One stay in one room: what the server says, which screen that calls for, and the way out."""

from collections.abc import Callable

from gridparty.errors import GridpartyError
from gridparty.games.base import Json
from gridparty.protocol.messages import Chat, Error, Message, Progress, Room, Snapshot
from gridparty.replica import Replica
from gridparty_client.connection.background import Job, StateChange
from gridparty_client.profile.i18n import tr
from gridparty_client.profile.preferences import SavedSeat
from gridparty_client.sdk.errors import refusal_in
from gridparty_client.window.games import VIEWS
from gridparty_client.window.games.base import View
from gridparty_client.window.graphics.theme import ink_on
from gridparty_client.window.screens import files
from gridparty_client.window.screens.base import Scene, Shell
from gridparty_client.window.screens.room.chat import ChatBox, Line
from gridparty_client.window.screens.room.choices import Choices
from gridparty_client.window.screens.room.form import name_setting
from gridparty_client.window.screens.room.leave_flow import LeaveFlow
from gridparty_client.window.screens.room.live_round import LiveRound
from gridparty_client.window.screens.room.lobby import LobbyScene
from gridparty_client.window.screens.room.play import PlayScene
from gridparty_client.window.widgets import Ui, badge, button, icon, label, panel

_LIVE = ("countdown", "playing", "paused")
_BOUNCE_MS = 160


class VisitScene(Scene):
    """It shows only while connecting. After that it lies under the lobby or the round."""

    def __init__(
        self,
        app: Shell,
        failed: Callable[[GridpartyError], object],
        *,
        chosen: Json | None = None,
        seat: SavedSeat | None = None,
    ) -> None:
        """The app's link is on its way in. `failed` is told if it does not get there."""
        super().__init__(app)
        self.link = app.link
        self.private = self.link.kind == "solo"
        self.chat = ChatBox(self.link.chat)
        self.choices = Choices(self, chosen or {})
        self.seat = LeaveFlow(self, seat)
        self.context: LiveRound | None = None
        self.starting = False
        self.discarding = False
        """Whether the round is being ended only to make way, so that its result is not shown."""
        self._skip_lobby = self.private and seat is None
        """A new solo game starts by itself."""
        self._failed = failed
        self._room: Room | None = None
        self._page: Scene | None = None
        self._replay: Job[bytes] | None = None
        self._store_failed = self._hint_is_optional = False

    @property
    def replica(self) -> Replica:
        return self.link.replica

    @property
    def room(self) -> Room:
        assert self.replica.room is not None, "only the pages ask, and they wait for the room"
        return self.replica.room

    @property
    def view_type(self) -> type[View]:
        return VIEWS[self.room.game].load()

    @property
    def is_host(self) -> bool:
        return self.replica.seat == self.room.host

    @property
    def addresses(self) -> list[str]:
        return self.link.addresses or [self.replica.code or ""]

    @property
    def trouble(self) -> str | None:
        if self.link.state != "reconnecting":
            return None
        if self._store_failed:
            return tr("The server cannot save just now. Play goes on as soon as it can.")
        return tr("Connection lost. Reconnecting…")

    # What the pages ask.

    def start(self) -> None:
        if not self.starting:
            self.starting, self._hint_is_optional = True, False
            self.app.notices.showing.clear()  # They would cover the new round's caption.
            self.link.start()

    def restart(self) -> None:
        self._discard_round()
        self.start()

    def change_settings(self) -> None:
        self._discard_round()
        self.show_lobby()

    def _discard_round(self) -> None:
        if self.room.phase in _LIVE and not self.discarding:
            self.discarding = True
            self.link.finish()

    def ask_for_verdict(self) -> None:
        """All get the answer, so one asks. Not every loss has one."""
        people = [p.seat for p in self.room.players if p.connected and p.playing and not p.bot]
        if people[:1] == [self.replica.seat]:
            self._hint_is_optional = True
            self.link.hint()

    def save_replay(self, replay: str) -> None:
        self._replay = self.link.fetch_replay(replay)

    def show_lobby(self) -> None:
        if not isinstance(self._page, LobbyScene):
            self._turn_to(LobbyScene(self))

    # What the server says.

    def update(self) -> None:
        if self.context:
            self.context.advance()
        for event in self.link.poll():
            self.app.redraw()
            if isinstance(event, StateChange):
                self._take_state(event)
            else:
                self._take(event)
        if self._replay and not self._replay.waiting:
            job, self._replay = self._replay, None
            if job.error:
                raise job.error
            files.save(self.app, "replays", self.room.game, ".json", job.value or b"")

    def _take_state(self, change: StateChange) -> None:
        if change.state == "connected":
            self._store_failed = self.starting = self.discarding = False
            if self.link.kind == "guest" and self.link.server_address:
                self.app.preferences.remember_server(self.link.server_address)
        elif change.state == "closed":
            error = change.error or GridpartyError("The room was closed.")
            self.seat.lose(error)
            self._failed(error)

    def _take(self, message: Message) -> None:
        match message:
            case Room():
                self._take_room(message)
            case Chat():
                colour = next((p.colour for p in self.room.players if p.seat == message.seat), None)
                self.chat.lines.append(Line(message.text, message.name, colour))
                if message.seat is None or message.seat != self.replica.seat:
                    self.app.sound.play("chat")
            case Error():
                self._take_error(message)
            case Snapshot() | Progress() if self._boards_are_current(message):
                assert self.context
                self.context.take_boards()
        if self.context:
            self.context.take(message)

    def _boards_are_current(self, message: Snapshot | Progress) -> bool:
        """A new round's boards can come before the `room` that announces it, which takes them."""
        if self.context is None or self.link.state != "connected":
            return False
        if isinstance(message, Snapshot):
            return message.round == self.context.round
        return self.context.phase != "finished"

    def _take_error(self, error: Error) -> None:
        if error.code == "store_failed":
            self._store_failed = True
        elif error.n is None and self._hint_is_optional and error.code == "bad_action":
            self._hint_is_optional = False
        elif error.code == "bad_settings" and self._room:
            self.app.report(name_setting(refusal_in(error), self.view_type))
        elif error.n is None or error.code not in ("stale", "wrong_phase"):
            self.app.report(refusal_in(error))
        if error.n is None:
            self.starting = self.discarding = False
            if self._skip_lobby and self._page is None and self._room:
                self.show_lobby()

    def _take_room(self, room: Room) -> None:
        if room.game not in VIEWS:
            self.seat.leave()
            self._failed(
                GridpartyError(
                    "This room plays {game}, which needs a newer gridparty.", game=room.game
                )
            )
            return
        before, self._room = self._room, room
        if before:
            self._tell_news(before, room)
        else:
            self.chat.lines.append(Line(tr("You are in room {code}", code=self.replica.code)))
        if room.phase == "lobby":
            self.context = None
            if self._page or not self._skip_lobby:
                self.show_lobby()
        elif self.context is None or self.context.round != room.round:
            self.starting = self.discarding = False
            self.context = LiveRound(self)
            self._turn_to(PlayScene(self, self.context))
            if self.is_host and before:
                self.choices.remember()
        if before and (before.phase, room.phase) == ("countdown", "playing"):
            self.app.sound.play("go")
        if room.phase != "finished":
            self.app.sound.music(room.phase == "playing")
        self.seat.keep()

    def _tell_news(self, before: Room, room: Room) -> None:
        def present(state: Room) -> list[str]:
            return [*(player.name for player in state.players), *state.spectators]

        news = [tr("{name} joined", name=n) for n in present(room) if n not in present(before)]
        news += [tr("{name} left", name=n) for n in present(before) if n not in present(room)]
        heirs = [p.name for p in room.players if p.seat == room.host != before.host]
        news += [tr("{name} is now the host", name=name) for name in heirs]
        self.chat.lines.extend(map(Line, news))

    def _turn_to(self, page: Scene) -> None:
        """Dialogs go with the page that they were about. A chat line being typed goes on."""
        typing = self._page is not None and self._page.ui.focus == "chat" and self.chat.drafting
        self.app.uncover(self)
        self._page = page
        self.app.push(page)
        if typing:
            page.ui.focus = "chat"

    # The way out.

    def back(self) -> None:
        self.seat.ask_to_leave()

    def may_quit(self) -> bool:
        if asking := self.seat.serves_others:
            self.seat.ask_host(self.app.quit)
        return not asking

    def close(self) -> None:
        self.seat.step_out()

    # The picture.

    def draw(self, ui: Ui) -> None:
        box = self.backdrop(ui).centred(400, 170)
        beat = int(self.app.now_ms // _BOUNCE_MS) % 4
        for colour, cell in enumerate(box.cut_top(50, 14).centred(176, 50).columns(4)):
            badge(ui, cell.moved(0, -10 * (colour == beat)), colour, 34)
        words = tr("Connecting…") if self.link.kind == "guest" else tr("Setting up…")
        label(ui, box.cut_top(32, 24), words, size=20, bold=True, align="center")
        button(ui, box.cut_top(42).centred(140, 42), tr("Cancel"), self.back)
        self.app.redraw(_BOUNCE_MS - self.app.now_ms % _BOUNCE_MS)

    def draw_trouble(self, ui: Ui) -> None:
        """A banner across the top, clear of the board and of the buttons in the corners."""
        if words := self.trouble:
            box, ink = (
                ui.window.inset(112, 10).cut_top(48).centred(720, 48),
                ink_on(ui.theme.yellow),
            )
            ui.spoil()
            panel(ui, box, ui.theme.yellow, radius=11)
            icon(ui, box.cut_left(48), "wifi", ink)
            label(ui, box.inset(6, 0).moved(-12, 0), words, colour=ink, bold=True, align="center")
