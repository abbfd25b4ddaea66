"""Sockets and the network: WebSocket frames, addresses and discovery. It knows of no room."""
