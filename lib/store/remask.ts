/** Masking again what an earlier version stored, since it knew fewer secrets. */

import { overwriteBytes } from "../base/files/raw_bytes.ts";
import { isSystemError } from "../base/files/unless.ts";
import { mapStrings } from "../base/json.ts";
import { MASK, maskPrompt, maskSecrets } from "../base/secrets.ts";
import { UnavailableStore } from "../base/unavailable_store.ts";
import { forEachStore } from "./all_stores.ts";
import { MASKING_VERSION } from "./migrate.ts";
import { eraseFreePages, rewriteText } from "./rewrite.ts";
import type { Store } from "./store.ts";

/** Columns and keys by which files and rows are found. */
const IDENTIFIER = /^(?:id|path|root|cwd|project|file|directory|spelling|launch|session|lineage)$/;

const SALVAGED = /store\.salvaged-\d+\.db[\w-]*$/;

/** Whether a store may hold text from before today's masking. */
export function needsRemask(store: Store): boolean {
  return !store.get("SELECT 1 FROM meta WHERE key = 'masking' AND value >= ?", MASKING_VERSION);
}

/** For a store that no install has upgraded. One that is locked or read-only waits for next time. */
export function remaskIfDue(store: Store, state: string): void {
  try {
    if (needsRemask(store)) remaskAll(state);
  } catch (error) {
    if (!(error instanceof UnavailableStore || isSystemError(error))) throw error;
  }
}

/** Masks every store under `state`, with their free pages and backups. A damaged one awaits its repair. */
export function remaskAll(state: string): void {
  forEachStore(state, {
    sound: remaskStore,
    damaged: (path) => SALVAGED.test(path) && remaskFile(path),
  });
}

function remaskStore(store: Store): void {
  const typed = typedSecrets(store);
  const mask = (text: string, key: string | undefined): string => {
    if (key === undefined || IDENTIFIER.test(key)) return text;
    // A hash from a reason may also be an id somewhere, which must stay.
    return maskSecrets(typed && text.includes(" ") ? text.replace(typed, MASK) : text);
  };
  const rows = rewriteText(
    store,
    (text, { table, column }) =>
      table === "prompts" && column === "text" ? maskPrompt(text) : mapStrings(text, mask, column),
  );
  if (rows > 0 || needsRemask(store)) eraseFreePages(store);
  store.run("REPLACE INTO meta VALUES ('masking', ?)", MASKING_VERSION);
}

/** What only `maskPrompt` finds in the reasons typed at refusals. Lessons and the ledger quote them. */
function typedSecrets(store: Store): RegExp | undefined {
  const secrets = store.all<{ reason: string | null }>(
    `SELECT detail ->> 'reason' AS reason FROM calls WHERE outcome = 'refused' AND json_valid(detail)
     UNION SELECT proposal ->> 'text' FROM candidates WHERE source = 'refusal' AND json_valid(proposal)`,
  ).flatMap(({ reason }) => {
    const text = maskSecrets(reason ?? "");
    return maskedSpans(text, maskPrompt(text)).map(([from, to]) => text.slice(from, to));
  }).filter((secret) => secret.length >= 4 && secret !== MASK);
  const choices = [...new Set(secrets)].sort((a, b) => b.length - a.length).map(RegExp.escape);
  return choices.length > 0
    ? new RegExp(`(?<!\\w)(?:${choices.join("|")})(?!\\w)`, "g")
    : undefined;
}

/** In a file that cannot be opened as a store, each secret is overwritten where it lies. */
function remaskFile(path: string): void {
  overwriteBytes(
    path,
    (bytes) =>
      bytes.replace(/[\t\n -~]{8,}/g, (text) =>
        maskedSpans(text, maskSecrets(text)).reduce(
          (done, [from, to]) => done.slice(0, from) + "*".repeat(to - from) + done.slice(to),
          text,
        )),
  );
}

/** Where `text` has what `masked` lacks. */
function maskedSpans(text: string, masked: string): [from: number, to: number][] {
  if (masked === text) return [];
  const [first, ...pieces] = masked.split(MASK);
  let from = first!.length;
  return pieces.map((piece, index) => {
    const isLast = index === pieces.length - 1;
    const to = isLast ? text.length - piece.length : text.indexOf(piece, from + 1);
    const span: [number, number] = [from, Math.max(to, from)];
    from = span[1] + piece.length;
    return span;
  });
}
