/** The schema, as numbered steps. A released step is never edited: add another. */

import { FORGES } from "./schema/forges.ts";
import { GATES } from "./schema/gates.ts";
import { LESSONS } from "./schema/lessons.ts";
import { THEMES } from "./schema/themes.ts";
import { USES } from "./schema/uses.ts";
import { WHOLE_READS } from "./schema/whole_reads.ts";

/** One step. Its number is its place in the list, from 1. */
export interface Migration {
  sql: string;
  /** Versions from before this step cannot use the store after it. Only an install may run it. */
  breaking?: true;
}

export const MIGRATIONS: readonly Migration[] = [
  { sql: LESSONS },
  { sql: GATES },
  { sql: FORGES },
  { sql: USES },
  { sql: THEMES },
  { sql: WHOLE_READS },
];
