/** Closing a forge. However many try at once, it gets exactly one outcome. */

import { messageOf, UserError } from "../../base/errors.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import type { Store } from "../../store/store.ts";
import { type Forge, isStale, STALE_MS } from "./forge.ts";
import { type Details, record, rowsOf } from "./ledger.ts";
import { forgeById } from "./records.ts";
import { archiveScratch } from "./scratch.ts";

/** How an attempt to close a forge ended. */
export interface Closing {
  forge: Forge;
  /** Another command closed it first, and its outcome stands. */
  late: boolean;
  /** Where the brief, rounds and draft are now, if there were any. */
  archive: string | null;
  warnings: string[];
}

type ClosedStatus = Exclude<Forge["status"], "active">;

/** Fails a forge, and quarantines its draft. */
export function failForge(workspace: Workspace, forge: Forge, why: string): Closing {
  const { store } = workspace;
  return closeOnce(workspace, forge, (open) => {
    record(store, open, "fail", { ...markClosed(store, open, "failed", why), reaped: false });
  });
}

/** Closes a forge that was neither a success nor a failure. */
export function clearForge(workspace: Workspace, forge: Forge): Closing {
  const { store } = workspace;
  return closeOnce(workspace, forge, (open) => {
    record(store, open, "clear", markClosed(store, open, "cleared", ""));
  });
}

/** Fails those of `forges` that are stale. One that has just moved on or closed is spared. */
export function reapForges(workspace: Workspace, forges: readonly Forge[]): Closing[] {
  const { store } = workspace;
  const why = `Reaped after more than ${STALE_MS / 3_600_000} hours without a step`;
  return forges.filter((forge) => isStale(forge, Date.now())).map((forge) =>
    closeOnce(workspace, forge, (open) => {
      if (!isStale(open, Date.now())) return;
      record(store, open, "fail", { ...markClosed(store, open, "failed", why), reaped: true });
    })
  ).filter(({ forge, late }) => !late && forge.closed !== null);
}

/**
 * Calls `close` as the store's only writer, if this very forge is still open. A later one of the
 * same name has another id, and is out of reach.
 */
export function closeOnce(
  workspace: Workspace,
  { id }: Forge,
  close: (open: Forge) => void,
): Closing {
  const { store } = workspace;
  const late = store.transaction(() => {
    const current = forgeById(store, id)!;
    if (current.closed === null) close(current);
    return current.closed !== null;
  });
  const forge = forgeById(store, id)!;
  return { forge, late, ...archiveOrWarn(workspace, forge) };
}

/** Changes the forge's row, and returns what its outcome's row in the ledger says. */
export function markClosed(
  store: Store,
  { id, started, steps, budget, ...forge }: Forge,
  status: ClosedStatus,
  message: string,
): Details["clear"] {
  const now = Date.now();
  const step = status === "done" ? Math.max(forge.step, steps) : forge.step;
  const sql = "UPDATE forges SET status = ?, step = ?, closed = ?, message = ? WHERE id = ?";
  store.run(sql, status, step, now, message, id);
  const rounds = rowsOf(store, ["round"], id).length;
  return { message, step, steps, rounds, budget, durationMs: Math.max(now - started, 0) };
}

/** The outcome is recorded by now, so a folder that will not move is only worth a warning. */
function archiveOrWarn({ home }: Workspace, forge: Forge): Pick<Closing, "archive" | "warnings"> {
  try {
    return { archive: forge.closed !== null && archiveScratch(home, forge) || null, warnings: [] };
  } catch (error) {
    if (!(error instanceof UserError || error instanceof Error && "code" in error)) throw error;
    return {
      archive: null,
      warnings: [`${forge.directory} was not archived. ${messageOf(error)}`],
    };
  }
}
