/** One thread's share of updating the themes. Threads take projects from one counter. */

import type { Store } from "../../store/store.ts";
import { type ChangedProject, refreshThemes } from "../themes/refresh.ts";

export interface Grouping {
  projects: readonly ChangedProject[];
  decided: ReadonlySet<string>;
  /** In shared memory: the place of the next project to take. */
  next: Int32Array;
}

export function groupShare(store: Store, { projects, decided, next }: Grouping): void {
  for (let taken; (taken = projects[Atomics.add(next, 0, 1)]);) {
    refreshThemes(store, taken, decided);
  }
}
