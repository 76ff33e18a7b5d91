"""The chance lab: a question about things on a table, tried out and worked out."""
