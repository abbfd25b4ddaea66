"""From bytes on a socket to requests: WebSocket, HTTP and one session per connection."""
