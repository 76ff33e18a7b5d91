"""What a room's members may ask of it. `routing` says which module answers."""
