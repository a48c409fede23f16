-- Ids that buttons, states or events carry are AUTOINCREMENT, so that none is ever reused.

CREATE TABLE encounters (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,
    channel_id   INTEGER NOT NULL,
    gm_seat      INTEGER NOT NULL,
    next_id      INTEGER NOT NULL,
    revision     INTEGER NOT NULL,
    depth        INTEGER NOT NULL,
    top          INTEGER NOT NULL,
    ended_at     REAL,
    permissions  INTEGER NOT NULL,
    warned       INTEGER NOT NULL,
    board_id     INTEGER,
    board_serial INTEGER NOT NULL,
    board_drawn  INTEGER NOT NULL,
    pinned       INTEGER NOT NULL,
    cue_due      INTEGER NOT NULL,
    cue_sent     INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_open_encounter ON encounters (channel_id) WHERE ended_at IS NULL;
CREATE INDEX encounters_by_channel ON encounters (channel_id);
CREATE INDEX encounters_by_guild ON encounters (guild_id);

-- The log: every step, undone or not.
CREATE TABLE steps (
    encounter_id INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    number       INTEGER NOT NULL,
    seat         INTEGER,
    rolled       INTEGER NOT NULL,
    undone       INTEGER NOT NULL DEFAULT 0,
    events       BLOB NOT NULL,
    PRIMARY KEY (encounter_id, number)
) WITHOUT ROWID;

-- The undo history. An id is (encounter id << 32) + depth, which spares every step an index to write.
CREATE TABLE states (
    id    INTEGER PRIMARY KEY,
    step  INTEGER NOT NULL, -- the number of the step that led here
    state BLOB NOT NULL
);
CREATE TRIGGER states_go_with_their_encounter AFTER DELETE ON encounters BEGIN
    DELETE FROM states WHERE id >= old.id << 32 AND id < (old.id + 1) << 32;
END;

CREATE TABLE sheets (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,
    member_id    INTEGER NOT NULL,
    name         TEXT NOT NULL,
    folded_name  TEXT NOT NULL,
    npc          INTEGER NOT NULL,
    chosen       INTEGER NOT NULL DEFAULT 0, -- by /sheet use
    encounter_id INTEGER REFERENCES encounters ON DELETE SET NULL, -- the fight that holds it
    sheet        BLOB NOT NULL,
    UNIQUE (guild_id, member_id, folded_name)
);
CREATE INDEX sheets_by_encounter ON sheets (encounter_id) WHERE encounter_id IS NOT NULL;

-- What a step did to a sheet, for as long as it can be undone or redone and the sheet exists.
CREATE TABLE sheet_changes (
    id           INTEGER PRIMARY KEY,
    state_id     INTEGER NOT NULL REFERENCES states ON DELETE CASCADE,
    sheet_id     INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    claim        INTEGER NOT NULL,
    sheet_before BLOB NOT NULL,
    sheet_after  BLOB NOT NULL
);
CREATE INDEX sheet_changes_by_state ON sheet_changes (state_id);
CREATE INDEX sheet_changes_by_sheet ON sheet_changes (sheet_id);

CREATE TABLE previews (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id  INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    kept_at   REAL NOT NULL,
    reading   BLOB NOT NULL
);
CREATE INDEX previews_by_member ON previews (guild_id, member_id);

CREATE TABLE seats (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id  INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    UNIQUE (guild_id, member_id)
);

CREATE TABLE channel_rules (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    rules      TEXT NOT NULL,
    house      BLOB NOT NULL
);

CREATE TABLE server_rules (
    guild_id INTEGER NOT NULL,
    rules    TEXT NOT NULL,
    house    BLOB NOT NULL,
    PRIMARY KEY (guild_id, rules)
) WITHOUT ROWID;

CREATE TABLE removed_guilds (
    guild_id   INTEGER PRIMARY KEY,
    removed_at REAL NOT NULL
);

CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
