/** The third step: forges. */
export const FORGES = `
CREATE INDEX ledger_by_kind ON ledger (kind, at);
`;
