"""The colours that both clients draw with."""

from typing import Any

PALETTE: dict[str, Any] = {}
