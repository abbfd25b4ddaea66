"""What the `gridparty` command does. Only `window` imports pygame."""
