"""What is for the person who runs the server: who can reach it, its keys, and lost links."""
