"""What a command asks the window to do first."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True, slots=True)
class Launch:
    """The argument of `ui.app.run`. The command has checked all that it can check offline."""

    kind: Literal["menu", "play", "host", "join", "replay"] = "menu"
    name: str | None = None
    """The player's name, or None for the one in the preferences."""
    game: str = ""
    """play, host: a key of `GAMES`."""
    mode: Literal["coop", "race"] = "coop"
    settings: dict[str, Any] = field(default_factory=dict)
    """play, host: only what the flags chose, a board file's `layout` included."""
    seed: str | None = None
    password: str | None = None
    """host: the new room's. join: the one to give."""
    unlisted: bool = False
    address: str | None = None
    """join: the room; with no code in it, the server whose rooms to list.

    host: the server to make the room on, or None for a server of its own.
    """
    server_password: str | None = None
    spectate: bool = False
    file: Path | None = None
    """replay: the file to watch."""
