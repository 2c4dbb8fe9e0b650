/** The claim gate's fixed limits. */

/** How long it reads transcripts when a claim waits for the verdict. */
export const READ_FOR_CLAIM_MS = 2000;
/** How long it reads ahead when none does. */
export const READ_AHEAD_MS = 250;
/** With no claim to judge, less than this is left for a later reading. */
export const READ_AHEAD_BYTES = 1 << 20;
/** How long it waits for the host, which writes a transcript in bursts, before it refuses. */
export const LAG_MS = 300;

/** Of an output that the host saved to a file, this much is read from each end. */
export const SAVED_OUTPUT_BYTES = 1 << 20;
/** Calls without a result, and background commands, that are remembered for each transcript. */
export const MAX_OPEN_CALLS = 64;
/** A longer message is not judged. */
export const MAX_MESSAGE_LENGTH = 100_000;
/** A longer number is an id, and no figure. */
export const MAX_DIGITS = 9;
/** How much of a sentence is looked at on each side of a number or a claim. */
export const CONTEXT = 80;
