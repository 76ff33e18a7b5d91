"""What all games share: moves, the table, saves, the registry and matches."""
