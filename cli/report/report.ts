/** What a report is. To add one, define it, give it a command, and list it in `commands/report.ts`. */

import type { Launch } from "../../lib/host/session_files.ts";
import type { Filter } from "../../lib/learn/mining/overview.ts";
import type { Stores } from "../../lib/learn/queue/candidates.ts";
import type { Settings } from "../../lib/store/settings/settings.ts";
import type { View } from "./view.ts";

/** What reports are made from. */
export interface Sources {
  stores: Stores;
  /** Where the transcripts are. */
  transcripts: string;
  filter: Filter;
  /** The flags that lead another command to the same history, and those that set the same filter. */
  flags: { history: string[]; filter: string[] };
  /** Whether compound's hooks are wired in the person's settings. */
  installed: boolean;
  /** A report that looks only at the last days by default is to cover all time. */
  all: boolean;
  launch: Launch;
  settings: Settings;
}

export interface Report<Data> {
  /** The figures, as `--json` prints them. */
  gather(sources: Sources): Data;
  describe(data: Data, sources: Sources): View;
}
