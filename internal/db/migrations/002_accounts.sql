CREATE TABLE users (
    id           INTEGER PRIMARY KEY,
    username     TEXT NOT NULL,
    username_key TEXT NOT NULL UNIQUE, -- in lower case
    email        TEXT NOT NULL UNIQUE, -- in lower case
    password     TEXT NOT NULL,        -- a hash, or empty if there is none
    admin        BOOLEAN NOT NULL,
    language     TEXT NOT NULL,
    time_zone    TEXT NOT NULL,
    created_at   INTEGER NOT NULL
);

-- A signed-in browser, or an API token.
CREATE TABLE credentials (
    id         INTEGER PRIMARY KEY,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    hash       BLOB NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    used_at    INTEGER NOT NULL
);
CREATE INDEX credentials_by_user ON credentials (user_id);

CREATE TABLE members (
    workspace_id INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    user_id      INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    role         TEXT NOT NULL,
    created_at   INTEGER NOT NULL,
    PRIMARY KEY (user_id, workspace_id)
);
CREATE INDEX members_by_workspace ON members (workspace_id);

-- Who changed what.
CREATE TABLE changes (
    id           INTEGER PRIMARY KEY,
    workspace_id INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    user_id      INTEGER REFERENCES users ON DELETE SET NULL,
    by_command   BOOLEAN NOT NULL,
    what         BLOB NOT NULL,
    created_at   INTEGER NOT NULL
);
CREATE INDEX changes_by_workspace ON changes (workspace_id, id);

-- Mail that is still to be sent.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY,
    about_id INTEGER NOT NULL,
    mail     BLOB NOT NULL -- sealed
);
CREATE INDEX outbox_by_subject ON outbox (about_id);
