"""Being in a room: a `VisitScene` holds the connection, with the lobby or the round above it."""
