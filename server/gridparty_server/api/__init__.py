"""What clients can ask: the HTTP routes, and the requests of a connection."""
