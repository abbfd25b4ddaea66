"""The browser client: pages, styles and modules that the server sends as they are."""
