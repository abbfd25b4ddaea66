"""Effects, jingles and music, all synthesised here: the package holds no recording."""

from gridparty_client.window.sound.player import Sound

__all__ = ["Sound"]
