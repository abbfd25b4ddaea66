"""The ways into a room, and what is asked or said when one is barred."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gridparty.errors import GridpartyError
from gridparty.protocol import MAX_PASSWORD
from gridparty.protocol.text import clean_name
from gridparty_client.launch import Launch
from gridparty_client.profile.i18n import tr
from gridparty_client.profile.preferences import SavedSeat
from gridparty_client.sdk.address import Address, parse_address
from gridparty_client.window.games import VIEWS
from gridparty_client.window.screens.base import Shell
from gridparty_client.window.screens.dialogs import Answer, Prompt, Question
from gridparty_client.window.screens.room.choices import remembered
from gridparty_client.window.screens.room.scene import VisitScene
from gridparty_client.window.screens.server import ServerScene
from gridparty_client.window.widgets import Editor


class JoinFlow:
    def __init__(self, app: Shell) -> None:
        self.app = app

    def _name(self) -> str:
        return clean_name(self.app.menu.player_name)

    def play(self, wish: Launch) -> None:
        """Alone, and at once."""
        chosen = wish.settings or remembered(self.app.preferences, wish.game, "coop")
        settings = VIEWS[wish.game].load().defaults("coop") | chosen
        self.app.link.solo(wish.game, name=self._name(), settings=settings, seed=wish.seed)
        self.app.push(VisitScene(self.app, self._explain, chosen=chosen))

    def host(self, wish: Launch) -> None:
        """On a server of this window's own, or on the one at `wish.address`."""
        chosen = wish.settings or remembered(self.app.preferences, wish.game, wish.mode)
        link = self.app.link
        make: Callable[..., None] = link.host
        if wish.address is not None:
            make = partial(link.create, wish.address, server_password=wish.server_password)
        make(
            wish.game,
            name=self._name(),
            mode=wish.mode,
            settings=VIEWS[wish.game].load().defaults(wish.mode) | chosen,
            seed=wish.seed,
            password=wish.password,
            unlisted=wish.unlisted,
        )

        def failed(error: GridpartyError) -> None:
            if getattr(error, "code", None) == "bad_password":
                self._ask_password(
                    error, lambda typed: self.host(replace(wish, server_password=typed))
                )
            else:
                self._explain(error)

        self.app.push(VisitScene(self.app, failed, chosen=chosen))

    def join(
        self, place: str | Address, password: str | None = None, spectate: bool = False
    ) -> None:
        """A room, or with no code in `place`, the list of a server's rooms."""
        address = parse_address(place)
        if address.code is None:
            self.app.push(ServerScene(self.app, address))
            return
        self.app.link.join(address, name=self._name(), password=password, spectate=spectate)

        def failed(error: GridpartyError) -> None:
            code = getattr(error, "code", None)
            if code == "bad_password":
                self._ask_password(error, lambda typed: self.join(address, typed, spectate))
            elif code == "room_full" and not spectate:
                watch = Answer(tr("Watch"), partial(self.join, address, password, True), icon="eye")
                self._explain(error, watch, Answer(tr("Cancel")))
            else:
                self._explain(error)

        self.app.push(VisitScene(self.app, failed))

    def resume(self, seat: SavedSeat) -> None:
        self.app.link.resume(seat)
        self.app.push(VisitScene(self.app, self._explain, seat=seat))

    def _ask_password(self, error: GridpartyError, retry: Callable[[str], object]) -> None:
        editor = Editor(limit=MAX_PASSWORD, secret=True)
        sentence = tr(error.template, **error.values)
        self.app.push(Prompt(self.app, tr("Password"), sentence, editor, retry))

    def _explain(self, error: GridpartyError, *answers: Answer) -> None:
        sentence = tr(error.template, **error.values)
        self.app.push(Question(self.app, tr("Not in the room"), sentence, answers))
