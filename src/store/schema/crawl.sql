-- The addresses that `crawl` was given, which `sync` crawls again. Runs are numbered across all of them.
CREATE TABLE IF NOT EXISTS crawled_sites (
    key INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    kind TEXT NOT NULL,
    options TEXT NOT NULL,                   -- JSON; it names a token's variable, never a token
    run INTEGER NOT NULL,
    settled_run INTEGER NOT NULL DEFAULT 0,  -- the last run that left nothing to fetch...
    settled_since INTEGER,                   -- ...among the threads active since this time
    started INTEGER NOT NULL,
    finished INTEGER,
    failure TEXT NOT NULL DEFAULT ''
);

-- How each thread looked in its listing when it was last fetched.
CREATE TABLE IF NOT EXISTS crawled_threads (
    digest INTEGER PRIMARY KEY,  -- of the source and the listing's key for the thread
    site INTEGER NOT NULL REFERENCES crawled_sites(key) ON DELETE CASCADE,
    thread INTEGER REFERENCES threads(key) ON DELETE CASCADE,  -- NULL when nothing was stored
    stamp INTEGER NOT NULL,
    run INTEGER NOT NULL,
    misses INTEGER NOT NULL,     -- the runs in which it could not be read
    bookmark TEXT NOT NULL       -- where the new posts of a long thread will start
);
CREATE INDEX IF NOT EXISTS crawled_threads_by_thread ON crawled_threads (thread);
