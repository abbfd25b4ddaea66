"""Replays: a finished round as a file, played again through the engine."""
