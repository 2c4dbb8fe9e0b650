/** Putting markers and audits in the queue. Neither writes anything but the store. */

import type { Origin } from "../../base/event.ts";
import { lastSegment } from "../../base/paths.ts";
import { shortId } from "../../base/short_id.ts";
import { counted } from "../../base/text.ts";
import type { Store } from "../../store/store.ts";
import { noteUptake } from "../lessons/nudges.ts";
import { saveEvidence } from "../mining/evidence.ts";
import { sourceNamed } from "../sources/sources.ts";
import type { Marker } from "./markers.ts";

const AUDIT = { edits: 24, files: 8, named: 3 };
const KNOWN = "SELECT 1 FROM evidence WHERE call = ?";
const NO_CALL = { recovery: null, cost: 0 };

/** Queues a marker. The same words make the same candidate, whatever their letter case. */
export function captureMarker(store: Store, marker: Marker, project: string): void {
  const { session, at, source, text, message } = marker;
  const candidate = shortId("marker", text.toLowerCase());
  const call = `${message}:${candidate}`;
  // A fork's copy of a message stays with the session that was read first.
  if (store.get(KNOWN, call)) return;
  const proposal = { text, source };
  saveEvidence(store, { ...NO_CALL, call, candidate, session, project, at, proposal });
  if (sourceNamed(source).requested) noteUptake(store, "checkpoint", marker);
}

/** Queues one candidate for a session that has edited a lot, going by its counts alone. */
export function captureAudit(store: Store, { session, at }: Origin, project: string): void {
  const call = `audit:${session}`;
  const busy = "SELECT 1 FROM sessions WHERE key = ? AND edits >= ?";
  if (!store.get(busy, session, AUDIT.edits) || store.get(KNOWN, call)) return;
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
  const proposal = { text, source: "audit" };
  const evidence = { ...NO_CALL, call, candidate: shortId(call), session, project, at, proposal };
  store.transaction(() => saveEvidence(store, evidence));
}
