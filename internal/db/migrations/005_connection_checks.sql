-- The latest time that a connection's credentials were tried.
CREATE TABLE connection_checks (
    connection_id INTEGER PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
    account       BLOB, -- from the latest check that passed
    problem       BLOB,
    checked_at    INTEGER NOT NULL
);
