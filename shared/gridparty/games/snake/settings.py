"""What a host can choose for Snake."""

from pydantic import Field

from gridparty.games.base import Preset, Settings, Variant

START_LENGTH = 3
RACE_TARGET = 30


class SnakeSettings(Settings):
    width: int = Field(15, ge=5, le=64)
    height: int = Field(15, ge=5, le=64)
    tick_ms: int = Field(200, ge=20, le=2000)
    speed_up: bool = True
    step_on_key: bool = False
    reverse_kills: bool = False
    wrap: bool = False
    lives: int | None = Field(None, ge=1, le=99)
    """Null is the default, which depends on the company."""
    target: int | None = Field(None, ge=START_LENGTH + 1)
    """Null is no target. Left out, it is the mode's default."""

    def settled(self, variant: Variant, players: int) -> "SnakeSettings":
        target = self.target
        if variant == "race" and "target" not in self.model_fields_set:
            target = RACE_TARGET
        if target is not None:
            target = min(target, self.width * self.height)
        lives = self.lives or (2 if variant == "coop" and players > 1 else 1)
        return self.model_copy(update={"target": target, "lives": lives})


PRESETS = (
    Preset("Standard", {"width": 15, "height": 15}, players=1),
    Preset(
        "Classic",
        {"width": 15, "height": 15, "step_on_key": True, "reverse_kills": True, "speed_up": True},
    ),
    Preset("Relaxed", {"width": 15, "height": 15, "tick_ms": 260, "speed_up": False, "wrap": True}),
    Preset("Fast", {"width": 20, "height": 20, "tick_ms": 110}),
    Preset("Team", {"width": 24, "height": 20}, players=3),
    Preset("Party", {"width": 36, "height": 26}, players=6),
)
