"""The window's colours and its scale, and what tells one player from another."""

from dataclasses import dataclass, replace

from gridparty import palette

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    """A colour of the palette, or of a `GameInfo`, from its `#rrggbb`."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


WHITE: Colour = (255, 255, 255)
INK = rgb(palette.INK)
PLAYER_COLOURS = tuple(map(rgb, palette.PLAYERS))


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


def _theme(name: str) -> Theme:
    colours = {key: rgb(code) for key, code in palette.THEMES[name].items()}
    return Theme(dark=name == "dark", scale=1.0, **colours)


THEMES = {name: _theme(name) for name in palette.THEMES}
DARK, LIGHT = THEMES["dark"], THEMES["light"]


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
