-- A member's unsaved changes to one power or weapon. `address` says which, and whose it is.
CREATE TABLE cards (
    guild_id  INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    address   TEXT NOT NULL,
    kept_at   REAL NOT NULL,
    changes   BLOB NOT NULL,
    UNIQUE (guild_id, member_id, address)
);
