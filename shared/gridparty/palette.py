"""The colours that both clients draw with, as `#rrggbb`. A game's own are in its `GameInfo`."""

import math
from typing import Any

THEMES = {
    "dark": {
        "background": "#17162c",
        "panel": "#242342",
        "raised": "#3b3a66",
        "well": "#121123",
        "line": "#484776",
        "text": "#f4f2ff",
        "muted": "#a6a4ca",
        "accent": "#ffbe46",
        "focus": "#7ed6ff",
        "green": "#54d088",
        "yellow": "#fad250",
        "red": "#ff767a",
    },
    "light": {
        "background": "#f7f0e3",
        "panel": "#fffdf8",
        "raised": "#ece3d2",
        "well": "#f0e9db",
        "line": "#d0c5b0",
        "text": "#2c2642",
        "muted": "#686076",
        "accent": "#6248d6",
        "focus": "#0074cc",
        "green": "#16804a",
        "yellow": "#f0be28",
        "red": "#c82c3c",
    },
}
"""`raised` is for what stands out from a panel, as a button does, and `well` for what is sunk."""

INK = "#1c1830"
"""Text on a light fill, in either theme."""

PLAYERS = (
    "#315afa",
    "#e9a73a",
    "#2da380",
    "#df56bc",
    "#96edee",
    "#db1d30",
    "#fff430",
    "#6230a8",
    "#96d654",
    "#ffb0c4",
    "#1896c8",
    "#965e34",
    "#b8a0ff",
    "#ff7048",
    "#708024",
    "#969cac",
)
"""By the protocol's colour number. The first eight, a full co-op team, stay apart under the three
kinds of colour blindness, and each colour has a shape of its own in `SYMBOLS`."""

TEAMS = (0, 5, 2, 1)
"""The colour number of each team: blue, red, green and gold."""

Shape = list[tuple[float, float]]


def _star(points: int, inner: float, outer: float = 1) -> Shape:
    angles = [math.pi * step / points for step in range(2 * points)]
    return [
        (round(math.sin(angle) * reach, 2), round(-math.cos(angle) * reach, 2))
        for angle, reach in zip(angles, [outer, inner] * points, strict=True)
    ]


def _turned(shape: Shape, degrees: float) -> Shape:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(round(x * cos - y * sin, 2), round(x * sin + y * cos, 2)) for x, y in shape]


_TRIANGLE = [(0, -0.95), (0.95, 0.7), (-0.95, 0.7)]
_SQUARE = [(-0.72, -0.72), (0.72, -0.72), (0.72, 0.72), (-0.72, 0.72)]
_BAR = [(-0.95, -0.32), (0.95, -0.32), (0.95, 0.32), (-0.95, 0.32)]
_PLUS = [
    point
    for quarter in range(4)
    for point in _turned([(-0.3, -0.3), (-0.3, -0.95), (0.3, -0.95)], 90 * quarter)
]
SYMBOLS: tuple[Shape, ...] = (
    _star(16, 0.8, 0.8),
    _TRIANGLE,
    _SQUARE,
    _star(5, 0.48),
    _turned(_SQUARE, 45),
    _PLUS,
    _turned(_TRIANGLE, 180),
    _turned(_PLUS, 45),
    _BAR,
    _turned(_TRIANGLE, 90),
    _star(4, 0.36),
    [(-0.8, -0.85), (0.8, -0.85), (-0.8, 0.85), (0.8, 0.85)],
    _turned(_BAR, 90),
    _turned(_TRIANGLE, 270),
    _star(8, 0.55),
    [(0.35, -1), (0.15, -0.2), (0.75, -0.2), (-0.35, 1), (-0.15, 0.2), (-0.75, 0.2)],
)
"""Each colour's polygon, from -1 to 1 with y downward: the cue for those who cannot rely on hue."""

PALETTE: dict[str, Any] = {
    **THEMES,
    "ink": INK,
    "players": PLAYERS,
    "teams": TEAMS,
    "symbols": SYMBOLS,
}
"""All of it, as `GET /games` serves it."""
