"""Effects, jingles and music, all synthesised here: the package holds no recording."""

from gridparty_client.ui.sound.player import Sound

__all__ = ["Sound"]
