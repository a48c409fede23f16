"""SQLite: one connection, one transaction per step, numbered migrations."""
