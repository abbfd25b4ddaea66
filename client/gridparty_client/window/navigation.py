"""Which screen each destination is. Each is imported when it is first wanted."""

from pathlib import Path
from typing import TYPE_CHECKING

from gridparty_client.launch import Launch
from gridparty_client.profile.preferences import SavedSeat
from gridparty_client.window.loader import Loader
from gridparty_client.window.screens.base import Shell

if TYPE_CHECKING:
    from gridparty_client.sdk.address import Address
    from gridparty_client.window.screens.base import ReplaySource
    from gridparty_client.window.screens.join_flow import JoinFlow


class Navigation:
    """The window's `Navigator`."""

    def __init__(self, app: Shell, loader: Loader) -> None:
        self._app, self._loader = app, loader

    @property
    def _rooms(self) -> "JoinFlow":
        self._loader.finish()
        from gridparty_client.window.screens.join_flow import JoinFlow

        return JoinFlow(self._app)

    def launch(self, wish: Launch) -> None:
        if wish.kind == "play":
            self._rooms.play(wish)
        elif wish.kind == "host":
            self._rooms.host(wish)
        elif wish.kind == "join":
            self._rooms.join(wish.address or "", wish.password, wish.spectate)
        elif wish.file:
            self.open_file(wish.file)

    def join(self, place: "str | Address") -> None:
        self._rooms.join(place)

    def resume(self, seat: SavedSeat) -> None:
        self._rooms.resume(seat)

    def open_file(self, path: Path) -> None:
        self.replay(path)

    def replay(self, source: "ReplaySource", *, review: bool = False) -> None:
        self._loader.finish()
        from gridparty_client.window.screens.replay import ReplayScene

        self._app.push(ReplayScene(self._app, source))

    def replays(self) -> None:
        self._loader.finish()
        from gridparty_client.window.screens.files import ReplayList

        self._app.push(ReplayList(self._app))

    def club(self, server: str | None = None) -> None:
        self._loader.finish()
        from gridparty_client.window.screens.records import RecordsScene

        self._app.push(RecordsScene(self._app, server))

    def options(self) -> None:
        self._loader.finish()
        from gridparty_client.window.screens.options import OptionsDialog

        self._app.push(OptionsDialog(self._app))

    def help(self, game: str = "") -> None:
        self._loader.finish()
        from gridparty_client.window.screens.guide import GuideDialog

        self._app.push(GuideDialog(self._app, game))
