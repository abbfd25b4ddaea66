"""Where the client keeps its files: the platform's folders, or `$GRIDPARTY_HOME` for both."""

import os
from pathlib import Path

import platformdirs


def config_dir() -> Path:
    """For preferences. It may not exist yet."""
    return _home() or platformdirs.user_config_path("gridparty", appauthor=False)


def data_dir() -> Path:
    """For stores, logs, skins and saved replays. It may not exist yet."""
    return _home() or platformdirs.user_data_path("gridparty", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("GRIDPARTY_HOME", "").strip()
    return Path(home).expanduser() if home else None
