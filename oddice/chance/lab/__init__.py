"""The chance lab without its page: things on a table, and a question about them, as data."""
