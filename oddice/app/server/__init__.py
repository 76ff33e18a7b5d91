"""What the server's parts stand on: its network, limits, handlers and rooms' service."""
