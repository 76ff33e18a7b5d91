"""The panel that all games share."""
