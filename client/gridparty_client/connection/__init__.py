"""The window's side of the network: a background client, and the local server."""
