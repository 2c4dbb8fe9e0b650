/** The fourth step: uses of skills are ledger rows, starting with the calls already indexed. */
export const USES = `
CREATE INDEX uses_by_id ON ledger (detail ->> 'id') WHERE kind = 'use';

INSERT INTO ledger (at, kind, lineage, detail)
  SELECT at, 'use', tool, json_object(
    'id', calls.id, 'skill', tool, 'session', key, 'project', places.project,
    'typed', json('false'), 'ran', json(iif(outcome = 'ok', 'true', 'false')), 'driver', NULL)
  FROM calls JOIN sessions ON sessions.id = session JOIN places ON places.id = place
  WHERE kind = 'skill' ORDER BY at;
`;
