import { entryAt } from "../../base/files/entries.ts";
import { UnavailableStore } from "../../base/unavailable_store.ts";
import { damageIn } from "../../store/damage.ts";
import { formatOf, openStoreToInspect, storePath } from "../../store/open.ts";
import type { Store } from "../../store/store.ts";
import type { Finding } from "./finding.ts";

/** What `check` finds in the store. One that cannot be used gives nothing: its own check tells. */
export function inSoundStore(state: string, check: (store: Store) => Finding[]): Finding[] {
  if (!entryAt(storePath(state))) return [];
  try {
    using store = openStoreToInspect(state);
    return formatOf(store) === "usable" ? check(store) : [];
  } catch (error) {
    if (error instanceof UnavailableStore || damageIn(state)) return [];
    throw error;
  }
}
