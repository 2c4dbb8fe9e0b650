/** Fixed limits. What a person may change is in `settings.ts`. */

export const DAY_MS = 86_400_000;
const MB = 1024 * 1024;

export const MAX_PAYLOAD_BYTES = 32 * MB;
export const MAX_TRANSCRIPT_LINE_BYTES = 64 * MB;
export const MAX_COMMAND_LENGTH = MB;
/** A longer command is indexed without the bulk of its scripts and messages. */
export const LONG_COMMAND_LENGTH = 1000;
export const MAX_LESSON_LENGTH = 2000;
/** Of one kind, in one lesson. */
export const MAX_TRIGGERS = 50;
/** Each `*` of a glob takes one pass over the path. */
export const MAX_GLOB_WILDCARDS = 6;
export const MAX_LESSON_FILES = 1000;
export const MAX_LESSON_FILE_BYTES = 32 * 1024;
export const MAX_IMPORT_BYTES = 250_000_000;
/** Of a file that is read whole and changed. An earlier export is the largest of these. */
export const MAX_USER_FILE_BYTES = MAX_IMPORT_BYTES;

/** How long a hook waits for the store in all, so that it ends within a second. */
export const HOOK_WAIT_MS = 750;
/** How long a command waits for the store. */
export const COMMAND_WAIT_MS = 15_000;
/** The longest that a bulk writer holds the store, so that hooks get their turn. */
export const BULK_COMMIT_MS = 100;
/** How long the session hook reads transcripts before it leaves the rest for next time. */
export const SESSION_READ_MS = 500;

export const SESSION_DATA_DAYS = 7;
export const HOOK_LOG_BYTES = 64 * 1024;
export const BACKUPS_KEPT = 10;

export const REMINDERS_PER_EVENT = 2;
/** How many of an agent's calls after a failure are searched for its recovery. */
export const RECOVERY_WINDOW = 24;
/** A backtest goes back this many indexed calls, about 2 GB of history. */
export const BACKTEST_CALLS = 100_000;
/** The share of a command trigger's matches that may be good calls. */
export const MAX_INTERRUPTED_SHARE = 0.1;
/** A candidate is confirmed once this many sessions recovered from its failure. */
export const CONFIRMING_SESSIONS = 2;
/** An unconfirmed candidate leaves the queue this long after it was found. */
export const UNCONFIRMED_DAYS = 30;
