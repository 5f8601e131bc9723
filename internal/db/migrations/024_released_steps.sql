ALTER TABLE steps ADD COLUMN released BOOLEAN NOT NULL DEFAULT FALSE; -- a person has replayed it
