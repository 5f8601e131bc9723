-- A user who has been sent to a provider's consent screen.
CREATE TABLE consents (
    state      BLOB PRIMARY KEY, -- a hash
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    pending    BLOB NOT NULL, -- sealed
    expires_at INTEGER NOT NULL
);

-- Something that Patchbay must do for events to come: a poll or a schedule of a
-- flow, or a subscription or shared poll of a connection.
CREATE TABLE sources (
    subject_id    INTEGER PRIMARY KEY, -- the flow or the connection
    workspace_id  INTEGER NOT NULL,
    connection_id INTEGER NOT NULL,
    -- wanted describes what should be, and is empty for a subscription that is to
    -- be undone. state is the cursor or the subscription that belongs to made.
    wanted        TEXT NOT NULL,
    made          TEXT NOT NULL DEFAULT '',
    state         BLOB,
    turn          INTEGER NOT NULL DEFAULT 0, -- grows with each job, whose claim it is
    busy          BOOLEAN NOT NULL DEFAULT FALSE,
    due_at        INTEGER NOT NULL, -- while it is busy, when its job is given up for lost
    failures      INTEGER NOT NULL DEFAULT 0,
    problem       BLOB,
    worked_at     INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX sources_by_due ON sources (due_at);
