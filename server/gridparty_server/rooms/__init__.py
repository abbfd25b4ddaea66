"""Matches in memory, with their timers, their bots and their slow jobs."""
