"""What a server remembers: the daily board, records, ladders and people's pages."""

from gridparty_client.window.screens.club.scene import ClubScene, PersonScene

__all__ = ["ClubScene", "PersonScene"]
