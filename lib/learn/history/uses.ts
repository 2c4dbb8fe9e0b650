/** The uses of skills, as rows of the ledger. A use counts once, however often it is seen. */

import type { UseEvent } from "../../base/event.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine, shorten } from "../../base/text.ts";
import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";

export interface Use extends Pick<UseEvent, "skill" | "session" | "typed" | "ran" | "driver"> {
  id: string | null;
  project: string;
  at: number;
}

/** A call that failed may have anything where the name should be. */
const LONGEST_NAME = 200;

/** Records a use inside the caller's transaction, unless it is known already. */
export function recordUse(store: Store, event: UseEvent, project: string): void {
  const { id = null, session, typed, ran, driver, at } = event;
  if (store.get("SELECT 1 FROM ledger WHERE kind = 'use' AND detail ->> 'id' = ?", id)) return;
  const skill = shorten(maskSecrets(oneLine(event.skill)), LONGEST_NAME);
  const use = { id, skill, session, project, typed, ran, driver } satisfies Omit<Use, "at">;
  appendToLedger(store, "use", skill, use, at);
}

/** Every use, oldest first. An import can bring a second row for one. */
export function allUses(store: Store): Use[] {
  return store.all<{ at: number; detail: string }>(
    `SELECT min(at) AS at, detail FROM ledger WHERE kind = 'use'
     GROUP BY coalesce(detail ->> 'id', id) ORDER BY 1`,
  ).map(({ at, detail }) => ({ ...JSON.parse(detail), at }));
}
