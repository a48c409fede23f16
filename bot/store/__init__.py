"""Storage in SQLite, with one connection, one transaction for each step, and numbered migrations."""
