"""Controls, charts, and the panel that the games share."""
