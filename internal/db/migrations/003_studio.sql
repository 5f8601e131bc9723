ALTER TABLE flows ADD COLUMN bundle TEXT NOT NULL DEFAULT '';
ALTER TABLE flows ADD COLUMN bundle_version TEXT NOT NULL DEFAULT '';
-- A deleted flow keeps its row until the last of its runs is gone.
ALTER TABLE flows ADD COLUMN deleted BOOLEAN NOT NULL DEFAULT FALSE;

-- Revisions count from 1. Those of an unfinished flow are all 0.
ALTER TABLE flow_revisions ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
-- The author is 0 for a command, and may be a user who has since been deleted.
ALTER TABLE flow_revisions ADD COLUMN author_id INTEGER NOT NULL DEFAULT 0;

CREATE TABLE flow_drafts (
    flow_id INTEGER PRIMARY KEY REFERENCES flows ON DELETE CASCADE,
    draft   BLOB NOT NULL
);
