/** Adding an export's records to the store: whole or not at all, and none twice. */

import { UserError } from "../../base/errors.ts";
import { asText } from "../../base/json.ts";
import { allLessons, saveLesson } from "../../learn/lessons/catalog.ts";
import { identityOf } from "../../learn/lessons/changes.ts";
import { recordDecision, verdictOn } from "../../learn/lessons/decisions.ts";
import { fileFor, refile } from "../../learn/lessons/filing.ts";
import type { Lesson } from "../../learn/lessons/lesson.ts";
import { noteImport } from "../../learn/lessons/suggestions.ts";
import { suspend } from "../../learn/lessons/suspension.ts";
import { saveEvidence } from "../../learn/mining/evidence.ts";
import { reviseCandidates } from "../../learn/queue/revise.ts";
import { adoptClosedForges } from "../../skills/forge/catch_up.ts";
import { readForgotten, type Scrub } from "../../store/forgotten.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import type { Store } from "../../store/store.ts";
import { ledgerRecords } from "./export.ts";
import { cleanValue, type ExportRecord, type RecordOf, type RecordType } from "./records.ts";

export interface Imported {
  /** How many records of each type were new. */
  added: Record<RecordType, number>;
  /** How many were there already. */
  duplicates: number;
  /** Notes that have no place on this side. A later import can still add them. */
  skipped: { id: string; reason: string }[];
}

/** Moves the records of the project `from` to the project `to`. */
export function reassignProject(
  records: readonly ExportRecord[],
  from: string,
  to: string,
): ExportRecord[] {
  const projects = new Set(records.flatMap((each) => projectOf(each) ?? []));
  if (!projects.has(from)) {
    throw new UserError(
      `The export has nothing of a project at "${from}"`,
      projects.size > 0 ? `Its projects are: ${[...projects].join(", ")}` : "Leave the flag out",
    );
  }
  return records.map((each) => {
    if (projectOf(each) !== from) return each;
    return each.type === "ledger"
      ? { ...each, detail: { ...each.detail, project: to } }
      : { ...each, project: to };
  });
}

function projectOf(record: ExportRecord): string | undefined {
  const holder = record.type === "ledger" ? record.detail : record;
  return "project" in holder ? asText(holder.project) : undefined;
}

/** Adds what the store lacks. What it has stays as it is, and wins over the export. */
export function importRecords(workspace: Workspace, records: readonly ExportRecord[]): Imported {
  const { store, home } = workspace;
  const all = <Type extends RecordType>(type: Type): RecordOf<Type>[] =>
    records.filter((record): record is RecordOf<Type> => record.type === type);

  return store.transaction(() => {
    const queue = addQueue(store, all("candidate"), all("evidence"));
    const decision = addDecisions(store, all("decision"));
    const ledger = addLedger(store, all("ledger"), readForgotten(home.state));
    adoptClosedForges(store, home);
    const { lessons, skipped } = addLessons(workspace, all("lesson"));
    for (const lesson of lessons) refile(workspace, undefined, lesson);
    const added = { lesson: lessons.length, ...queue, decision, ledger };
    const handled = Object.values(added).reduce((sum, count) => sum + count, skipped.length);
    return { added, duplicates: records.length - handled, skipped };
  });
}

function addLessons(
  workspace: Workspace,
  records: readonly RecordOf<"lesson">[],
): { lessons: Lesson[]; skipped: Imported["skipped"] } {
  const { store } = workspace;
  const known = new Set(allLessons(store).flatMap((lesson) => [lesson.id, identityOf(lesson)]));
  const lessons: Lesson[] = [];
  const skipped: Imported["skipped"] = [];
  for (const { type: _type, suspended, ...record } of records) {
    const lesson: Lesson = { ...record, created: Date.parse(record.created), file: null };
    if (known.has(lesson.id) || known.has(identityOf(lesson))) continue;
    known.add(lesson.id).add(identityOf(lesson));
    try {
      if (lesson.tier === "note") lesson.file = placeFor(workspace, lesson);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      skipped.push({ id: lesson.id, reason: error.message });
      continue;
    }
    saveLesson(store, lesson);
    if (verdictOn(store, lesson.lineage) === "removed") {
      recordDecision(store, lesson.lineage, "accepted");
    }
    if (suspended) suspend(store, lesson.id, Date.now());
    lessons.push(lesson);
  }
  if (lessons.length > 0) noteImport(store);
  return { lessons, skipped };
}

/** A note goes only where the person is, never to a folder that the export names. */
function placeFor(workspace: Workspace, note: Lesson): string {
  if (note.project === null || note.project === workspace.here.project) {
    return fileFor(workspace, note);
  }
  throw new UserError(`It is a note of the project ${note.project}`, "Run the import there");
}

/** Candidates are rebuilt from their evidence, and backtested again on the history here. */
function addQueue(
  store: Store,
  candidates: readonly RecordOf<"candidate">[],
  evidence: readonly RecordOf<"evidence">[],
): { candidate: number; evidence: number } {
  const added = { candidate: 0, evidence: 0 };
  const known = new Set(store.all<{ id: string }>("SELECT id FROM candidates").map(({ id }) => id));
  for (const each of evidence) {
    if (store.get("SELECT 1 FROM evidence WHERE call = ?", each.call)) continue;
    saveEvidence(store, { ...each, at: Date.parse(each.at) });
    added.evidence++;
  }
  reviseCandidates(store);
  for (const { id, found, archived } of candidates) {
    if (known.has(id)) continue;
    known.add(id);
    const sql = "UPDATE candidates SET found = ?, archived = ? WHERE id = ?";
    added.candidate += store.run(sql, Date.parse(found), Number(archived), id);
  }
  return added;
}

function addDecisions(store: Store, decisions: readonly RecordOf<"decision">[]): number {
  const sql = "INSERT OR IGNORE INTO decisions (candidate, verdict, at, why) VALUES (?, ?, ?, ?)";
  return decisions.filter(({ candidate, verdict, at, why }) =>
    store.run(sql, candidate, verdict, Date.parse(at), why)
  ).length;
}

/** Rows are the same if they say the same of the same millisecond, wherever the project lies. */
function addLedger(store: Store, rows: readonly RecordOf<"ledger">[], scrub?: Scrub): number {
  const keyOf = ({ at, kind, lineage, detail }: RecordOf<"ledger">): string =>
    JSON.stringify([
      Date.parse(at),
      kind,
      lineage,
      Object.keys(detail).filter((key) => key !== "project").sort().map((
        key,
      ) => [key, detail[key]]),
    ], cleanValue);
  // The store's copy of a row has lost what was forgotten since the export.
  const fresh = new Map(rows.map((row) => [scrub?.(keyOf(row)) ?? keyOf(row), row]));
  for (const row of ledgerRecords(store)) fresh.delete(keyOf(row));
  for (const { at, kind, lineage, detail } of fresh.values()) {
    const sql = "INSERT INTO ledger (at, kind, lineage, detail) VALUES (?, ?, ?, ?)";
    store.run(sql, Date.parse(at), kind, lineage, JSON.stringify(detail));
  }
  return fresh.size;
}
