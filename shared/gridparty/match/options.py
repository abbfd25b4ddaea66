"""What the host has chosen for the next round."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from gridparty.errors import Refusal
from gridparty.games import GAMES, under_rules
from gridparty.games.base import Game, Json, Settings, Variant
from gridparty.match.setup import Ghost
from gridparty.modes import MODES
from gridparty.validation import explain

TEAM_SIZE = 8
FIRST_GHOST_SEAT = 16
"""A race with ghosts has seats for this many people. The ghosts' come after."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """A board that the host did not choose: the day's, or that of some ghosts."""

    seed: str
    rules: int
    deal: Json | None = None
    variant: Variant | None = None
    ghosts: list[Ghost] = field(default_factory=list)
    day: str | None = None
    timed: bool = False
    """Whether its clock never stops."""


@dataclass(frozen=True, slots=True)
class Options:
    game: str
    mode: str
    chosen: Json = field(default_factory=dict)
    """Only the settings that were given: the defaults depend on who is there at the start."""
    seed: str = ""
    challenge: Challenge | None = None

    @property
    def definition(self) -> Game[Any]:
        earlier = self.challenge and under_rules(self.game, self.challenge.rules)
        return earlier or GAMES[self.game]

    @property
    def variant(self) -> Variant:
        return (self.challenge and self.challenge.variant) or MODES[self.mode].variant

    @property
    def day(self) -> str | None:
        return self.challenge.day if self.challenge else None

    @property
    def teams(self) -> int:
        teams: int = self.chosen.get("teams", 0)
        return teams

    @property
    def capacity(self) -> int:
        if self.challenge:
            return 1 if self.day else FIRST_GHOST_SEAT
        return self.teams * TEAM_SIZE or MODES[self.mode].max_players

    def settle(self, players: int) -> Settings:
        """The settings for that many players, or a `bad_settings` refusal."""
        game, mode = self.definition, MODES[self.mode]
        try:
            chosen = game.settings_type.model_validate(self.chosen)
        except ValidationError as error:
            raise explain("bad_settings", error) from None
        if chosen.rounds > 1 and not mode.rivals:
            raise Refusal("bad_settings", "A series needs rivals: “rounds” above 1 is for races.")
        if chosen.rounds > 1 and self.seed:
            raise Refusal("bad_settings", "A seed cannot be typed for a series.")
        if chosen.teams and not mode.teams:
            raise Refusal("bad_settings", "Teams are for races.")
        if chosen.teams:
            players = -(-players // chosen.teams)
        settled: Settings = game.settle(chosen, self.variant, max(players, 1))
        return settled

    def ranked(self, settings: Settings) -> bool:
        """Whether nothing here rules out a record."""
        known = bool(self.seed or (self.challenge and self.challenge.ghosts))
        secret = any(getattr(settings, key) for key in settings.secret)
        return not (known or secret) and self.definition.ranked(settings, self.variant)
