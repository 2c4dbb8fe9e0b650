/** The third step: forges. A row is a forge as it stands; what happened to it is in the ledger. */
export const FORGES = `
CREATE INDEX ledger_by_kind ON ledger (kind, at);

CREATE TABLE forges (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, lineage TEXT NOT NULL, project TEXT NOT NULL,
  root TEXT NOT NULL, session TEXT, summary TEXT NOT NULL, directory TEXT NOT NULL,
  status TEXT NOT NULL, step INTEGER NOT NULL, steps INTEGER NOT NULL, phase TEXT NOT NULL,
  budget INTEGER NOT NULL, started INTEGER NOT NULL, updated INTEGER NOT NULL, closed INTEGER,
  message TEXT, skill TEXT, settled INTEGER
) STRICT;
CREATE UNIQUE INDEX forges_running ON forges (name) WHERE closed IS NULL;
CREATE INDEX forges_by_name ON forges (name);
CREATE INDEX forges_by_close ON forges (closed);
`;
