"""The window's colours and its scale, and what tells one player from another."""

from dataclasses import dataclass, replace

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
INK: Colour = (28, 24, 48)

PLAYER_COLOURS: tuple[Colour, ...] = (
    (49, 90, 250),
    (233, 167, 58),
    (45, 163, 128),
    (223, 86, 188),
    (150, 237, 238),
    (219, 29, 48),
    (255, 244, 48),
    (98, 48, 168),
    (150, 214, 84),
    (255, 176, 196),
    (24, 150, 200),
    (150, 94, 52),
    (184, 160, 255),
    (255, 112, 72),
    (112, 128, 36),
    (150, 156, 172),
)
"""The first eight, a full co-op team, stay apart under the three kinds of colour blindness.

Each colour also has a shape of its own: see `paint.symbol`.
"""


@dataclass(frozen=True, slots=True)
class Theme:
    """Hashable, so it can key a cache of drawn things."""

    dark: bool
    background: Colour
    panel: Colour
    raised: Colour
    """Buttons, and whatever else stands out from a panel."""
    well: Colour
    """Text fields, the bed of a board, and whatever else is sunk."""
    line: Colour
    text: Colour
    muted: Colour
    accent: Colour
    focus: Colour
    green: Colour
    yellow: Colour
    red: Colour
    scale: float = 1.0
    """Pixels to a design unit. It grows with the window and with the screen's density."""

    def px(self, units: float) -> int:
        """`units` in pixels. Body text is 15 units high, and the smallest window 800 by 560."""
        return round(units * self.scale)

    def scaled(self, scale: float) -> "Theme":
        return replace(self, scale=scale)


DARK = Theme(
    dark=True,
    background=(23, 22, 44),
    panel=(36, 35, 66),
    raised=(59, 58, 102),
    well=(18, 17, 35),
    line=(72, 71, 118),
    text=(244, 242, 255),
    muted=(166, 164, 202),
    accent=(255, 190, 70),
    focus=(126, 214, 255),
    green=(84, 208, 136),
    yellow=(250, 210, 80),
    red=(255, 118, 122),
)
LIGHT = Theme(
    dark=False,
    background=(247, 240, 227),
    panel=(255, 253, 248),
    raised=(236, 227, 210),
    well=(240, 233, 219),
    line=(208, 197, 176),
    text=(44, 38, 66),
    muted=(104, 96, 118),
    accent=(98, 72, 214),
    focus=(0, 116, 204),
    green=(22, 128, 74),
    yellow=(240, 190, 40),
    red=(200, 44, 60),
)
THEMES = {"dark": DARK, "light": LIGHT}


def player_colour(number: int) -> Colour:
    """The colour that the protocol calls `number`."""
    return PLAYER_COLOURS[number % len(PLAYER_COLOURS)]


def mix(start: Colour, end: Colour, part: float) -> Colour:
    """The colour `part` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * part) for a, b in zip(start, end, strict=True))
    return red, green, blue


def ink_on(fill: Colour) -> Colour:
    """The colour of text that reads well on `fill`."""
    red, green, blue = (channel**2 for channel in fill)
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 128**2 else WHITE
