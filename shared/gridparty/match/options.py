"""What the host has chosen for the next round."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from gridparty.errors import Refusal
from gridparty.games import GAMES
from gridparty.games.base import Json, Settings
from gridparty.validation import explain


@dataclass(frozen=True, slots=True)
class Options:
    game: str
    mode: str
    chosen: Json = field(default_factory=dict)
    """Only the settings that were given: the defaults depend on who is there at the start."""
    seed: str = ""

    def settle(self, players: int) -> Settings:
        """The settings for that many players, or a `bad_settings` refusal."""
        game = GAMES[self.game]
        try:
            chosen = game.settings_type.model_validate(self.chosen)
        except ValidationError as error:
            raise explain("bad_settings", error) from None
        if chosen.rounds > 1 and self.mode == "coop":
            raise Refusal("bad_settings", "A series needs rivals: “rounds” above 1 is for races.")
        if chosen.rounds > 1 and self.seed:
            raise Refusal("bad_settings", "A seed cannot be typed for a series.")
        settled: Settings = game.settle(chosen, self.mode, max(players, 1))
        return settled

    def ranked(self, settings: Settings) -> bool:
        """Whether nothing here rules out a record."""
        layout: Any = getattr(settings, "layout", None)
        return not self.seed and not layout and GAMES[self.game].ranked(settings, self.mode)
