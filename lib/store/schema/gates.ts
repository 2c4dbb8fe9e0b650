/** The second step: what the claim gate has read of each session. */
export const GATES = `
`;
