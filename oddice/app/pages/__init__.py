"""The pages that the server and the static site have alike, and their frame."""
