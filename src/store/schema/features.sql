-- A spelling is a phrase in lower case, and is known by its hash.

-- One row for each analysed thread, with all that the figures of a group need, so that one scan gives them.
CREATE TABLE IF NOT EXISTS feature_mentions (
    thread INTEGER PRIMARY KEY REFERENCES threads(key) ON DELETE CASCADE,
    opened INTEGER,
    kind INTEGER NOT NULL,
    solved INTEGER,  -- NULL when the thread asks nothing
    mentions BLOB NOT NULL,
    source INTEGER NOT NULL DEFAULT 0  -- the hash of its name
);
CREATE INDEX IF NOT EXISTS mentions_by_time ON feature_mentions (opened);

CREATE TABLE IF NOT EXISTS feature_spellings (
    spelling INTEGER PRIMARY KEY,
    written TEXT NOT NULL,
    form INTEGER NOT NULL,  -- the same whatever the spacing and number
    threads INTEGER NOT NULL,
    feature TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS spellings_of_feature ON feature_spellings (feature);
CREATE INDEX IF NOT EXISTS spellings_of_form ON feature_spellings (form);

CREATE TABLE IF NOT EXISTS feature_groups (id TEXT PRIMARY KEY, name TEXT NOT NULL, aspect TEXT) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS features_of_aspect ON feature_groups (aspect);

-- The figures over all threads, of each group and aspect, and under the id '' of the whole forum.
CREATE TABLE IF NOT EXISTS feature_tallies (id TEXT PRIMARY KEY, packed BLOB NOT NULL) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS feature_heirs (id TEXT PRIMARY KEY, heir TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS features_inherited_by ON feature_heirs (heir);

-- The encoder's vectors of the commonest spellings, kept from one rebuild to the next. The key also names the reader.
CREATE TABLE IF NOT EXISTS feature_vectors (spelling INTEGER PRIMARY KEY, packed BLOB NOT NULL);

-- Users' edits. Editing a group pins its spellings to its id, so that no later analysis can take them elsewhere.
CREATE TABLE IF NOT EXISTS feature_pins (spelling INTEGER PRIMARY KEY, feature TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS feature_edits (
    feature TEXT PRIMARY KEY,
    name TEXT,
    hidden INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE VIEW IF NOT EXISTS named_features AS
SELECT g.id, coalesce(e.name, g.name) AS name, g.aspect, coalesce(e.hidden, 0) AS hidden, e.feature IS NOT NULL AS edited
FROM feature_groups g LEFT JOIN feature_edits e ON e.feature = g.id;

CREATE VIEW IF NOT EXISTS used_feature_ids AS
SELECT id FROM feature_groups UNION ALL SELECT id FROM feature_heirs UNION ALL SELECT feature FROM feature_edits;
