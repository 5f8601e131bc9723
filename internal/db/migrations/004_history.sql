-- A background pass fills run_terms and run_counts from the runs up to last_id,
-- so accepting an event writes to neither.
CREATE TABLE run_index (
    last_id INTEGER NOT NULL,
    version INTEGER NOT NULL -- grows with every change to the index
);
INSERT INTO run_index VALUES (0, 0);

CREATE TABLE run_terms (
    workspace_id INTEGER NOT NULL,
    bucket       INTEGER NOT NULL, -- a share of the terms, by their hash
    segment      INTEGER NOT NULL, -- a range of run ids
    postings     BLOB NOT NULL,    -- binary; see package run
    PRIMARY KEY (workspace_id, bucket, segment)
);
CREATE INDEX run_terms_by_segment ON run_terms (segment, workspace_id);

CREATE TABLE run_counts (
    workspace_id INTEGER NOT NULL,
    quarter      INTEGER NOT NULL, -- quarters of an hour since 1970, which fit the days of every zone
    runs         INTEGER NOT NULL,
    PRIMARY KEY (workspace_id, quarter)
) WITHOUT ROWID;

CREATE INDEX runs_stopped ON runs (workspace_id, created_at) WHERE status = 'failed' OR status = 'unknown';

-- A repair of many runs that is under way.
CREATE TABLE repairs (
    id           INTEGER PRIMARY KEY,
    workspace_id INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    request      BLOB NOT NULL,
    listed       BOOLEAN NOT NULL, -- all its runs are in repair_batches
    total        INTEGER NOT NULL,
    done         INTEGER NOT NULL
);

CREATE TABLE repair_batches (
    repair_id INTEGER NOT NULL REFERENCES repairs ON DELETE CASCADE,
    first_id  INTEGER NOT NULL,
    run_ids   BLOB NOT NULL,
    PRIMARY KEY (repair_id, first_id)
);

-- told_at is when people last heard of a trouble, and 0 again once they have heard of its end.
ALTER TABLE alerts ADD COLUMN told_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE alerts ADD COLUMN told_occurrences INTEGER NOT NULL DEFAULT 0;
CREATE INDEX alerts_told ON alerts (id) WHERE told_at > 0;
CREATE INDEX alerts_open_by_workspace ON alerts (workspace_id, id) WHERE resolved_at = 0;

-- Where a workspace's alerts go.
CREATE TABLE alert_channels (
    id            INTEGER PRIMARY KEY,
    workspace_id  INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    kind          TEXT NOT NULL,
    connection_id INTEGER REFERENCES connections ON DELETE CASCADE,
    address       TEXT NOT NULL, -- an e-mail address or a chat
    label         TEXT NOT NULL,
    language      TEXT NOT NULL,
    problem       BLOB, -- why the latest message did not go
    created_at    INTEGER NOT NULL
);
CREATE INDEX alert_channels_by_workspace ON alert_channels (workspace_id, id);
