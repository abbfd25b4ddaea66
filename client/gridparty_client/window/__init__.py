"""The window: scenes, a view per game, sound, skins and languages."""
