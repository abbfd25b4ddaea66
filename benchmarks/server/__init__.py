"""The server beside its peers, and against its own targets. Linux only."""
