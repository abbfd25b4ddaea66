"""Replays: a finished round as a file, played again through the engine.

The names in `__all__` are public; the modules behind them are private.
"""

from gridparty.replay.format import Replay
from gridparty.replay.playback import Playback
from gridparty.replay.reading import read_replay
from gridparty.replay.verify import verify_replay

__all__ = ["Playback", "Replay", "read_replay", "verify_replay"]
