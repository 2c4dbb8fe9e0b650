/** What the review hook does: it starts the CLI's review when one is due, and does not wait. */

import type { Event } from "../../base/event.ts";
import { parentOf, toForwardSlashes } from "../../base/paths.ts";
import { BUNDLE_FLAGS } from "../../host/hook_command.ts";
import { captureAudit } from "../../learn/queue/capture.ts";
import { reviseCandidates } from "../../learn/queue/revise.ts";
import { dueSession, markReviewable } from "../../learn/review/schedule.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { recordedPlace } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";

/** Acts on the end of a session. It never has anything to say. */
export function onReviewEvent(store: Store, event: Event, context: HookContext): undefined {
  if (event.type !== "end") return;
  const project = recordedPlace(store, event)?.project;
  const settings = context.settingsOf(project);
  if (!settings["review.enabled"]) return;
  // The session hook runs beside this one and may not have got here yet. An audit is queued once.
  if (settings["checkpoint.audit"]) captureAudit(store, event, project ?? "");
  reviseCandidates(store);
  markReviewable(store, event.session);
  if (dueSession(store) !== undefined) startReview();
}

/** The CLI lies beside the Deno that runs this hook, so nothing in the state can choose either. */
function startReview(): void {
  const deno = Deno.execPath();
  const release = parentOf(toForwardSlashes(deno));
  const cli = ["run", "-A", ...BUNDLE_FLAGS.split(" "), `${release}/cli.js`];
  new Deno.Command(deno, {
    args: [...cli, "queue", "review", "--if-due", "--yes"],
    cwd: release,
    // Only a process in a session of its own, with no stream of the host's, outlives the host.
    detached: true,
    stdin: "null",
    stdout: "null",
    stderr: "null",
  }).spawn().unref();
}
