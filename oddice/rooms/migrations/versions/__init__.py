"""Alembic's revisions of the rooms' database. Each is named by the version that it makes.

A released one is never changed, and none imports the schema, which moves on without it. On SQLite,
`batch_alter_table` drops the table that it copies, and with it every row that refers to that table.
"""
