"""The store of a single server."""
