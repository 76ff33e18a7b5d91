"""The rooms' tables, and reading and writing them. Only the server opens the database."""
