"""The colours of the drawn tiles, for both clients."""

from typing import Any, Literal

_BOTH = {"flag": "#f03e4c", "fire": "#ffd054", "safe": "#60e896", "risky": "#ff807c"}

COLOURS: dict[Literal["light", "dark"], dict[str, Any]] = {
    "dark": {
        "bed": "#100f20",
        "opened": "#252440",
        "covered": "#686ca8",
        "swept": "#42aa76",
        "unfound": "#b0a8c4",
        "digits": [
            *("#6eb6ff", "#68dc8c", "#ff767a", "#c49aff"),
            *("#ffb854", "#54e0dc", "#ffffff", "#b0b0c4"),
        ],
        **_BOTH,
    },
    "light": {
        "bed": "#d8cebc",
        "opened": "#fffcf4",
        "covered": "#9cb2e2",
        "swept": "#74cc96",
        "unfound": "#f0cec4",
        "digits": [
            *("#1e64dc", "#148442", "#d42834", "#6834b4"),
            *("#a65408", "#00808c", "#1e1a2c", "#707080"),
        ],
        **_BOTH,
    },
}
