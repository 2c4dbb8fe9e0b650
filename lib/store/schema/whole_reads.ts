/**
 * The files that were read whole, one row for a run of messages, as `StoredRead`s in JSON. The step
 * also drops the host's text after a declined question, which was stored as a typed reason.
 */
export const WHOLE_READS = `
CREATE TABLE whole_reads (
  transcript INTEGER NOT NULL, session INTEGER NOT NULL, place INTEGER NOT NULL,
  until INTEGER NOT NULL, indexed INTEGER NOT NULL, reads TEXT NOT NULL
) STRICT;
CREATE INDEX whole_reads_by_transcript ON whole_reads (transcript);
CREATE INDEX usage_by_transcript ON usage (transcript);

CREATE TEMP TABLE misquoted AS SELECT id FROM calls
  WHERE outcome = 'refused' AND detail LIKE '{"reason":"The user wants to clarify %';
INSERT OR IGNORE INTO stale_candidates SELECT candidate FROM evidence WHERE call IN misquoted;
DELETE FROM evidence WHERE call IN misquoted;
UPDATE calls SET detail = NULL WHERE id IN misquoted;
DROP TABLE misquoted;
`;
