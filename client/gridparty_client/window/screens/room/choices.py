"""The settings that the host has chosen, as opposed to those that the server filled in.

The server only tells the settled ones, and sending those back would freeze defaults that depend
on the mode and the company.
"""

from contextlib import suppress
from typing import TYPE_CHECKING

from gridparty.errors import Refusal
from gridparty.games import GAMES
from gridparty.games.base import Json, Preset, Settings
from gridparty.match.options import Options
from gridparty.protocol.messages import Room
from gridparty_client.profile.preferences import Preferences
from gridparty_client.window.games import VIEWS

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.scene import VisitScene

_COMMON = frozenset(Settings.model_fields)


def own_part(settings: Json) -> Json:
    """Without the settings that every game has."""
    return {key: value for key, value in settings.items() if key not in _COMMON}


def remembered(preferences: Preferences, game: str, mode: str) -> Json:
    """What was last chosen for a game, if it still works in this mode and this version."""
    settings = preferences.last_settings.get(game, {})
    try:
        Options(game, mode, settings).settle(1)
    except Refusal:
        return {}
    return settings


def proposal(room: Room) -> Preset | None:
    """The preset that suits a co-op team of this size."""
    team = len(room.players)
    suiting = [preset for preset in GAMES[room.game].presets if 0 < (preset.players or 0) <= team]
    if room.mode != "coop" or team < 2:
        return None
    return max(suiting, key=lambda preset: preset.players or 0, default=None)


class Choices:
    def __init__(self, visit: "VisitScene", chosen: Json) -> None:
        self._visit = visit
        self._chosen = own_part(chosen)
        self._picked: Preset | None = None

    def preset(self) -> Preset | None:
        """The one that the room's settings amount to."""
        room = self._visit.room
        presets = sorted(GAMES[room.game].presets, key=lambda preset: preset is not self._picked)
        team = sum(player.connected for player in room.players)
        defaults = VIEWS[room.game].load().defaults(room.mode)
        for preset in () if room.has_layout else presets:
            with suppress(Refusal):
                settled = Options(room.game, room.mode, defaults | preset.settings).settle(team)
                if own_part(settled.model_dump(exclude={"layout"})) == own_part(room.settings):
                    return preset
        return None

    def allows(self, key: str, value: object) -> bool:
        room = self._visit.room
        try:
            Options(room.game, room.mode, room.settings | {key: value}).settle(len(room.players))
        except Refusal:
            return False
        return True

    def pick(self, preset: Preset) -> None:
        room = self._visit.room
        common = {key: value for key, value in room.settings.items() if key in _COMMON}
        self._replace(room.game, common, preset.settings)
        self._picked = preset

    def change(self, key: str, value: object) -> None:
        self._visit.link.configure(settings={key: value})
        self._chosen |= own_part({key: value})

    def switch_game(self, game: str) -> None:
        room = self._visit.room
        if game != room.game:
            common = {key: room.settings[key] for key in ("countdown", "rounds")}
            self._replace(game, common, remembered(self._visit.app.preferences, game, room.mode))

    def switch_mode(self, mode: str) -> None:
        room = self._visit.room
        if mode != room.mode:
            defaults = VIEWS[room.game].load().defaults(mode)
            self._visit.link.configure(mode=mode, settings=defaults | {"rounds": 1})

    def _replace(self, game: str, common: Json, own: Json) -> None:
        defaults = VIEWS[game].load().defaults(self._visit.room.mode)
        self._visit.link.configure(game=game, settings=defaults | common | own, reset=True)
        self._chosen = dict(own)

    def remember(self) -> None:
        """A round has begun: keep, for next time, those of the choices that it is played with."""
        room = self._visit.room
        if not room.has_layout:
            self._visit.app.preferences.last_settings[room.game] = {
                key: room.settings[key]
                for key, value in self._chosen.items()
                if key in room.settings and (value is not None or room.settings[key] is None)
            }
