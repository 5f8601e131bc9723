-- What a moved activity leaves in its old calendar has that activity's id here.
ALTER TABLE activities ADD COLUMN moved_to INTEGER NOT NULL DEFAULT 0;
-- Counts the activities that have moved out, so that a pass can tell that one has.
ALTER TABLE calendars ADD COLUMN departures INTEGER NOT NULL DEFAULT 0;
-- The names that the two calendars of a move had then.
ALTER TABLE activity_history ADD COLUMN from_calendar TEXT NOT NULL DEFAULT '';
ALTER TABLE activity_history ADD COLUMN to_calendar TEXT NOT NULL DEFAULT '';
