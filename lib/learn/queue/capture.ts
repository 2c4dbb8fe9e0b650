/** Putting markers and audits in the queue. Neither writes anything but the store. */

import type { Origin } from "../../base/event.ts";
import { lastSegment, parentOf } from "../../base/paths.ts";
import { shortId } from "../../base/short_id.ts";
import { counted } from "../../base/text.ts";
import { readSettings } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";
import { noteUptake } from "../lessons/nudges.ts";
import { saveEvidence } from "../mining/evidence.ts";
import { type Marker, markerEvidence } from "./markers.ts";

const AUDIT = { edits: 24, files: 8, named: 3 };

/** Queues a marker, or an insight where the settings beside the store ask for those. */
export function captureMarker(store: Store, marker: Marker, project: string): void {
  const wanted = marker.source === "marker" ||
    readSettings(parentOf(store.path), project)["capture.insights"];
  const evidence = markerEvidence(marker, project);
  // A fork's copy of a message stays with the session that was read first.
  if (!wanted || store.get("SELECT 1 FROM evidence WHERE call = ?", evidence.call)) return;
  saveEvidence(store, evidence);
  if (marker.source === "marker") noteUptake(store, "checkpoint", marker);
}

/** Queues one candidate for a session that has edited a lot, going by its counts alone. */
export function captureAudit(store: Store, { session, at }: Origin, project: string): void {
  const call = `audit:${session}`;
  const busy = store.get(
    "SELECT 1 FROM sessions WHERE key = ? AND edits >= ?",
    session,
    AUDIT.edits,
  );
  if (!busy || store.get("SELECT 1 FROM evidence WHERE call = ?", call)) return;
  const files = store.all<{ input: string; edits: number }>(
    `SELECT input, count(*) AS edits FROM calls
     WHERE session = (SELECT id FROM sessions WHERE key = ?) AND kind = 'edit' AND outcome = 'ok'
     GROUP BY input ORDER BY edits DESC, input`,
    session,
  );
  if (files.length < AUDIT.files) return;
  const edits = files.reduce((sum, file) => sum + file.edits, 0);
  const most = files.slice(0, AUDIT.named).map(({ input }) => lastSegment(input)).join(", ");
  const text =
    `A session made ${counted(edits, "edit")} in ${counted(files.length, "file")}, most of ` +
    `them in ${most}. If that work will recur, it may be worth a note or a skill.`;
  const proposal = { text, source: "audit" } as const;
  const evidence = {
    call,
    candidate: shortId(call),
    session,
    project,
    at,
    recovery: null,
    cost: 0,
    proposal,
  };
  store.transaction(() => saveEvidence(store, evidence));
}
