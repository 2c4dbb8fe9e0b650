/** The second step: what the claim gate has read of each session. */
export const GATES = `
CREATE TABLE claim_readings (
  session TEXT PRIMARY KEY, at INTEGER NOT NULL, state TEXT NOT NULL
) STRICT;

-- Apart from its reading, because a row that keeps its size is written only where it has changed.
CREATE TABLE claim_figures (session TEXT PRIMARY KEY, figures BLOB NOT NULL) STRICT;
`;
