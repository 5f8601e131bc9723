CREATE TABLE users (
    id           INTEGER PRIMARY KEY,
    username     TEXT NOT NULL,
    username_key TEXT NOT NULL UNIQUE, -- in lower case
    email        TEXT NOT NULL UNIQUE, -- in lower case
    unconfirmed  BOOLEAN NOT NULL DEFAULT FALSE, -- nobody has shown that the address is theirs
    password     TEXT NOT NULL,        -- a hash, or empty if there is none
    admin        BOOLEAN NOT NULL,
    language     TEXT NOT NULL,
    time_zone    TEXT NOT NULL,
    created_at   INTEGER NOT NULL
);

-- Who a user is at an OpenID Connect provider.
CREATE TABLE identities (
    issuer  TEXT NOT NULL,
    subject TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (issuer, subject)
);
CREATE INDEX identities_by_user ON identities (user_id);

-- A sign-up that awaits its code. Nothing but its ticket is unique, so it holds
-- neither its name nor its address against anyone.
CREATE TABLE signups (
    ticket        TEXT PRIMARY KEY,
    username      TEXT NOT NULL,
    username_key  TEXT NOT NULL,
    email         TEXT NOT NULL,
    password      TEXT NOT NULL,
    language      TEXT NOT NULL,
    time_zone     TEXT NOT NULL,
    invitation_id INTEGER NOT NULL,
    code          BLOB NOT NULL, -- sealed
    attempts      INTEGER NOT NULL,
    sent_at       INTEGER NOT NULL
);
CREATE INDEX signups_by_username ON signups (username_key, sent_at);
CREATE INDEX signups_by_email ON signups (email);

-- Recent tries at something that is limited.
CREATE TABLE throttles (
    hash       BLOB PRIMARY KEY,
    tries      BLOB NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX throttles_by_expiry ON throttles (expires_at);

-- A signed-in browser, an API token, or a link that resets a password.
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

CREATE TABLE invitations (
    id           INTEGER PRIMARY KEY,
    workspace_id INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    inviter_id   INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    hash         BLOB NOT NULL UNIQUE,
    role         TEXT NOT NULL,
    expires_at   INTEGER NOT NULL
);
CREATE INDEX invitations_by_workspace ON invitations (workspace_id);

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
CREATE INDEX changes_by_user ON changes (user_id);

-- Mail that is still to be sent.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY,
    about_id INTEGER NOT NULL,
    mail     BLOB NOT NULL -- sealed
);
CREATE INDEX outbox_by_subject ON outbox (about_id);
