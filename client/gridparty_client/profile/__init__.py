"""What belongs to the player on this computer: folders, preferences and language."""
