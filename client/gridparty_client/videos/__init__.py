"""Other Minesweeper programs' videos, which open wherever a board file or a replay does."""

from gridparty_client.videos.opening import VIDEO_SUFFIXES, read_board_file, read_replay_file

__all__ = ["VIDEO_SUFFIXES", "read_board_file", "read_replay_file"]
