"""gridparty's client. The names in `__all__` are the SDK; the modules behind them are private.

They load on first use, so that the window can open before pydantic and websockets have.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gridparty_client.sdk.client import Client
    from gridparty_client.sdk.pages import fetch_games, fetch_leaderboard, fetch_replay, fetch_rooms

__all__ = ["Client", "fetch_games", "fetch_leaderboard", "fetch_replay", "fetch_rooms"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'gridparty_client' has no attribute {name!r}")
    module = "client" if name == "Client" else "pages"
    return getattr(import_module(f"gridparty_client.sdk.{module}"), name)
