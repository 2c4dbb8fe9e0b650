/** The question that the agent is asked after a stretch of editing. */

import type { IndexedCall } from "../../learn/history/indexed_call.ts";
import { noteUptake, nudge } from "../../learn/lessons/nudges.ts";
import type { HookContext } from "../../store/hook_context.ts";
import type { Store } from "../../store/store.ts";

const QUESTION = "compound checkpoint: if something in this work was costly to find out and will " +
  'recur, say what in a paragraph that starts with "★ Skill candidate:"; otherwise just carry on.';

/** Counts a new call towards the checkpoint, and returns the question when it is due. */
export function checkpoint(
  store: Store,
  call: IndexedCall,
  project: string | undefined,
  context: HookContext,
): string | undefined {
  if (call.outcome !== "ok") return undefined;
  if (call.kind === "shell" && call.input.includes(" lesson add ")) {
    noteUptake(store, "checkpoint", call);
  }
  if (call.kind !== "edit") return undefined;
  const [row] = store.all<{ edits: number }>(
    "UPDATE sessions SET edits = edits + 1 WHERE key = ? RETURNING edits",
    call.session,
  );
  const every = context.settingsOf(project)["checkpoint.edits"];
  if (!row || every === 0 || row.edits % every !== 0) return undefined;
  return nudge(store, call, project, {
    kind: "checkpoint",
    subject: `${row.edits} edits`,
    text: QUESTION,
  });
}
