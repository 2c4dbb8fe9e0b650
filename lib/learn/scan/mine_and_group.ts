/** What follows a scan. The candidates and each project's themes do not depend on one another. */

import type { Stores } from "../queue/candidates.ts";
import { mine } from "../queue/mine.ts";
import { decidedIds, updateThemes } from "../queue/themes.ts";
import { changedProjects } from "../themes/refresh.ts";
import { type Grouping, groupShare } from "./group_share.ts";
import { startWorker } from "./workers.ts";

/** Fewer new prompts than this are grouped in about the time that a thread takes to warm up. */
export const PROMPTS_FOR_WORKER = 3000;

/** Brings the candidates and the themes up to date with the index, on two threads if that pays. */
export async function mineAndGroup(stores: Stores): Promise<void> {
  const { index, own } = stores;
  const projects = changedProjects(index);
  const next = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const grouping: Grouping = { projects, decided: decidedIds(own), next };
  const isShared = navigator.hardwareConcurrency > 1 && projects.length > 1 &&
    projects.reduce((sum, { ungrouped }) => sum + ungrouped, 0) >= PROMPTS_FOR_WORKER;
  using worker = isShared ? startWorker({ path: index.path, grouping }) : undefined;
  mine(index);
  groupShare(index, grouping);
  if (!worker) return;
  await worker.done;
  // A project that the worker took and failed on is still out of date.
  updateThemes(stores);
}
