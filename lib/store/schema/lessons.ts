/** The first step: history, the queue, lessons and the ledger. */
export const LESSONS = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE checkouts (
  root TEXT PRIMARY KEY, project TEXT NOT NULL, git INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE places (
  id INTEGER PRIMARY KEY, cwd TEXT NOT NULL, root TEXT NOT NULL, project TEXT NOT NULL,
  UNIQUE (cwd, root, project)
) STRICT;

CREATE TABLE sessions (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, root TEXT, project TEXT,
  unmined INTEGER NOT NULL DEFAULT 0, edits INTEGER NOT NULL DEFAULT 0, reviewable INTEGER
) STRICT;

CREATE TABLE transcripts (
  id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, stamp TEXT, cursor TEXT, agent_type TEXT,
  usage_stamp TEXT, usage_cursor TEXT
) STRICT;

CREATE TABLE calls (
  seq INTEGER PRIMARY KEY, id TEXT UNIQUE, transcript INTEGER, indexed INTEGER NOT NULL,
  session INTEGER NOT NULL, agent TEXT NOT NULL, place INTEGER NOT NULL, at INTEGER NOT NULL,
  kind TEXT NOT NULL, tool TEXT NOT NULL, outcome TEXT NOT NULL,
  signature TEXT, cause TEXT, input TEXT NOT NULL, detail TEXT
) STRICT;
CREATE INDEX calls_in_order ON calls (session, agent, at);
CREATE INDEX failures ON calls (signature, session, at, cause, place) WHERE signature IS NOT NULL;

CREATE TABLE usage (
  transcript INTEGER NOT NULL, session INTEGER NOT NULL, agent TEXT NOT NULL,
  place INTEGER NOT NULL, at INTEGER NOT NULL, until INTEGER NOT NULL,
  model TEXT NOT NULL, messages BLOB NOT NULL
) STRICT;

CREATE TABLE evidence (
  call TEXT PRIMARY KEY, candidate TEXT NOT NULL, session TEXT NOT NULL, project TEXT NOT NULL,
  at INTEGER NOT NULL, recovery TEXT, cost INTEGER NOT NULL, proposal TEXT NOT NULL
) STRICT;
CREATE INDEX evidence_by_candidate ON evidence (candidate, at, call, session, project, recovery, cost);

CREATE TABLE stale_candidates (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE candidates (
  id TEXT PRIMARY KEY, source TEXT NOT NULL, found INTEGER NOT NULL, project TEXT,
  proposal TEXT NOT NULL, times INTEGER NOT NULL DEFAULT 0, archived INTEGER NOT NULL DEFAULT 0,
  tested INTEGER NOT NULL DEFAULT 0, caught INTEGER NOT NULL DEFAULT 0,
  interrupted INTEGER NOT NULL DEFAULT 0, advice TEXT
) STRICT;

CREATE TABLE reviews (
  started INTEGER PRIMARY KEY, session TEXT, question TEXT, status TEXT NOT NULL, problem TEXT,
  dollars REAL, announced INTEGER
) STRICT;

CREATE TABLE decisions (
  candidate TEXT PRIMARY KEY, verdict TEXT NOT NULL, at INTEGER NOT NULL, why TEXT
) STRICT, WITHOUT ROWID;

CREATE TABLE lessons (
  id TEXT PRIMARY KEY, lineage TEXT NOT NULL, status TEXT NOT NULL, created INTEGER NOT NULL,
  tier TEXT NOT NULL, scope TEXT NOT NULL, project TEXT, text TEXT NOT NULL, why TEXT,
  triggers TEXT NOT NULL, file TEXT, shared INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE shared_checkouts (
  spelling TEXT PRIMARY KEY, root TEXT NOT NULL, stamp TEXT
) STRICT, WITHOUT ROWID;

CREATE TABLE shared_lessons (
  root TEXT NOT NULL, id TEXT NOT NULL, lineage TEXT NOT NULL, created INTEGER NOT NULL,
  tier TEXT NOT NULL, scope TEXT NOT NULL, project TEXT NOT NULL, text TEXT NOT NULL, why TEXT,
  triggers TEXT NOT NULL, file TEXT NOT NULL, PRIMARY KEY (root, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE triggers (
  kind TEXT NOT NULL, project TEXT NOT NULL, needle TEXT NOT NULL, lesson TEXT NOT NULL,
  PRIMARY KEY (kind, project, needle, lesson)
) STRICT, WITHOUT ROWID;

CREATE TABLE deliveries (
  id INTEGER PRIMARY KEY, lesson TEXT NOT NULL, session TEXT NOT NULL, agent TEXT NOT NULL,
  project TEXT, event TEXT, at INTEGER NOT NULL, form TEXT NOT NULL, trigger TEXT NOT NULL,
  characters INTEGER NOT NULL, bytes INTEGER NOT NULL, outcome TEXT
) STRICT;
CREATE INDEX deliveries_by_session ON deliveries (session);

CREATE TABLE suspensions (
  lesson TEXT PRIMARY KEY, at INTEGER NOT NULL, lifted INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE nudges (
  id INTEGER PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, session TEXT NOT NULL,
  project TEXT, at INTEGER NOT NULL, characters INTEGER NOT NULL, taken INTEGER
) STRICT;
CREATE INDEX nudges_by_session ON nudges (session);

CREATE TABLE skill_words (
  root TEXT NOT NULL, word TEXT NOT NULL, skill TEXT NOT NULL, PRIMARY KEY (root, word)
) STRICT, WITHOUT ROWID;

CREATE TABLE claims (
  session TEXT NOT NULL, agent TEXT NOT NULL, key TEXT NOT NULL, at INTEGER NOT NULL,
  PRIMARY KEY (session, agent, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE ledger (
  id INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, lineage TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;
CREATE TRIGGER ledger_keeps_rows BEFORE DELETE ON ledger
  BEGIN SELECT raise(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_keeps_values BEFORE UPDATE ON ledger
  BEGIN SELECT raise(ABORT, 'the ledger is append-only'); END;
`;
