-- Threads that the user took off the lists of `unsolved`.
CREATE TABLE IF NOT EXISTS dismissed_questions (thread INTEGER PRIMARY KEY REFERENCES threads(key) ON DELETE CASCADE);
