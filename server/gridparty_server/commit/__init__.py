"""Commit, then send: what waits to be saved, and what waits for that."""
