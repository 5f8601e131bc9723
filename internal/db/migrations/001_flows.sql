-- Times are Unix milliseconds, and 0 means none. A BLOB holds JSON unless it is
-- said to be sealed or a hash.

CREATE TABLE id_counter (last_id INTEGER NOT NULL);
INSERT INTO id_counter VALUES (0);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

CREATE TABLE service_versions (
    connector  TEXT NOT NULL,
    version    TEXT NOT NULL,
    manifest   BLOB NOT NULL,
    created_at INTEGER NOT NULL,
    incident_at INTEGER NOT NULL DEFAULT 0, -- when its own code last failed
    PRIMARY KEY (connector, version)
);

CREATE TABLE workspaces (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL
);

CREATE TABLE connections (
    id               INTEGER PRIMARY KEY,
    workspace_id     INTEGER NOT NULL REFERENCES workspaces,
    name             TEXT NOT NULL,
    connector        TEXT NOT NULL,
    auth             TEXT NOT NULL,
    settings         BLOB NOT NULL, -- sealed
    token            BLOB,          -- sealed
    variables        BLOB,          -- the variable that each setting was read from
    version          INTEGER NOT NULL, -- grows when the settings or the token change
    edition          INTEGER NOT NULL, -- grows when the settings change
    hook_token       TEXT NOT NULL UNIQUE,
    refreshing_until INTEGER NOT NULL DEFAULT 0,
    created_at       INTEGER NOT NULL,
    UNIQUE (workspace_id, name)
);

CREATE TABLE connection_values (
    connection_id INTEGER NOT NULL REFERENCES connections ON DELETE CASCADE,
    name          BLOB NOT NULL, -- text
    value         BLOB NOT NULL, -- sealed
    PRIMARY KEY (connection_id, name)
) WITHOUT ROWID;

CREATE TABLE flows (
    id           INTEGER PRIMARY KEY,
    workspace_id INTEGER NOT NULL REFERENCES workspaces,
    name         TEXT NOT NULL,
    hook_token   TEXT NOT NULL UNIQUE,
    enabled      BOOLEAN NOT NULL,
    revision_id  INTEGER NOT NULL,
    pinged_at    INTEGER NOT NULL DEFAULT 0,
    created_at   INTEGER NOT NULL,
    UNIQUE (workspace_id, name)
);

-- A revision never changes.
CREATE TABLE flow_revisions (
    id         INTEGER PRIMARY KEY,
    flow_id    INTEGER NOT NULL REFERENCES flows ON DELETE CASCADE,
    definition BLOB NOT NULL,
    created_at INTEGER NOT NULL
);
CREATE INDEX flow_revisions_by_flow ON flow_revisions (flow_id, id);

-- The tables below take a row for each event, so they have few indexes, and
-- those on work in progress are partial.

CREATE TABLE runs (
    id           INTEGER PRIMARY KEY,
    workspace_id INTEGER NOT NULL,
    flow_id      INTEGER NOT NULL,
    revision_id  INTEGER NOT NULL,
    trace_id     TEXT NOT NULL,
    status       TEXT NOT NULL,
    problem      BLOB, -- why a run has no steps
    duplicates   INTEGER NOT NULL DEFAULT 0,
    created_at   INTEGER NOT NULL
);
CREATE INDEX runs_by_workspace ON runs (workspace_id, id);
CREATE INDEX runs_by_flow ON runs (flow_id, id);
CREATE INDEX runs_by_status ON runs (workspace_id, status, id) WHERE status <> 'succeeded';

-- Apart from its run, so that a change of status does not rewrite it.
CREATE TABLE events (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    data   BLOB NOT NULL
);

-- A key outlives its run.
CREATE TABLE dedup_keys (
    hash       BLOB PRIMARY KEY, -- of the flow and the event's key
    run_id     INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE steps (
    run_id        INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    name          TEXT NOT NULL,
    revision_id   INTEGER NOT NULL,
    connection_id INTEGER NOT NULL,
    needs         TEXT NOT NULL, -- the steps whose output it uses, joined by spaces
    status        TEXT NOT NULL,
    due_at        INTEGER NOT NULL DEFAULT 0,
    recipient     TEXT NOT NULL DEFAULT '', -- a hash
    attempts      INTEGER NOT NULL DEFAULT 0, -- calls begun
    failures      INTEGER NOT NULL DEFAULT 0, -- those that count towards the backoff
    failing_since INTEGER NOT NULL DEFAULT 0,
    started_at    INTEGER NOT NULL DEFAULT 0,
    unsure_since  INTEGER NOT NULL DEFAULT 0, -- when the first call that may have acted began
    lookup        BOOLEAN NOT NULL DEFAULT FALSE, -- the next call looks that one up
    part          INTEGER NOT NULL DEFAULT 0, -- parts delivered
    parts         INTEGER NOT NULL DEFAULT 1,
    problem       BLOB,
    checkpoints   BLOB,
    output        BLOB,
    input         BLOB,
    PRIMARY KEY (run_id, position)
);
CREATE INDEX steps_pending ON steps (connection_id, due_at, run_id, position) WHERE status = 'pending';
CREATE INDEX steps_parked ON steps (connection_id, recipient, run_id, position) WHERE status = 'parked';
CREATE INDEX steps_running ON steps (connection_id) WHERE status = 'running';
CREATE INDEX steps_stopped ON steps (status, connection_id) WHERE status = 'held' OR status = 'failed' OR status = 'unknown';

CREATE TABLE attempts (
    run_id      INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    lookup      BOOLEAN NOT NULL,
    started_at  INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    problem     BLOB,
    PRIMARY KEY (run_id, position, number)
) WITHOUT ROWID;

-- A connection's deliveries: its circuit, its pace, and which job is making them.
CREATE TABLE lanes (
    connection_id INTEGER PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
    health        TEXT NOT NULL DEFAULT 'ok',
    since         INTEGER NOT NULL DEFAULT 0,
    problem       BLOB,
    failures      INTEGER NOT NULL DEFAULT 0,
    trial_at      INTEGER NOT NULL DEFAULT 0,
    epoch         INTEGER NOT NULL DEFAULT 0, -- grows when anything but the holder changes the circuit
    pace          BLOB,
    holder        TEXT NOT NULL DEFAULT '',
    lease_until   INTEGER NOT NULL DEFAULT 0,
    wake_at       INTEGER NOT NULL DEFAULT 0 -- when its next job is to run
);

CREATE TABLE alerts (
    id           INTEGER PRIMARY KEY,
    workspace_id INTEGER NOT NULL REFERENCES workspaces,
    kind         TEXT NOT NULL,
    subject_id   INTEGER NOT NULL, -- a connection or a flow, by the kind
    run_id       INTEGER NOT NULL,
    problem      BLOB,
    occurrences  INTEGER NOT NULL,
    opened_at    INTEGER NOT NULL,
    resolved_at  INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX alerts_open ON alerts (subject_id, kind) WHERE resolved_at = 0;
CREATE INDEX alerts_by_workspace ON alerts (workspace_id, id);
