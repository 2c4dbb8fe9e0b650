/** The person's lessons, queue and ledger as lines of JSON. */

import { allLessons } from "../../learn/lessons/catalog.ts";
import { withFileEdits } from "../../learn/lessons/filing.ts";
import { packRule } from "../../learn/lessons/packed_rule.ts";
import { isSuspended } from "../../learn/lessons/suspension.ts";
import type { Store } from "../../store/store.ts";
import {
  cleanValue,
  type ExportRecord,
  HEADER,
  type RecordOf,
  type RecordType,
} from "./records.ts";

/** A record as a table holds it: with these fields in other forms. */
type Row<Type extends RecordType, Stored> = Omit<RecordOf<Type>, "type" | keyof Stored> & Stored;

/** Every line of an export. Shared lessons are left out: their files travel with the repository. */
export function exportLines(store: Store): string[] {
  const records = [...lessonRecords(store), ...queueRecords(store), ...ledgerRecords(store)];
  return [HEADER, ...records].map((record) => JSON.stringify(record, cleanValue));
}

function iso(time: number): string {
  return new Date(time).toISOString();
}

function lessonRecords(store: Store): object[] {
  return allLessons(store).flatMap((lesson) => !lesson.shared && withFileEdits(lesson) || []).map((
    { file: _file, conditions, mode, ...lesson },
  ) => ({
    type: "lesson",
    ...lesson,
    triggers: packRule({ triggers: lesson.triggers, conditions, mode }),
    created: iso(lesson.created),
    suspended: isSuspended(store, lesson.id),
  }));
}

function queueRecords(store: Store): ExportRecord[] {
  const candidates = store.all<Row<"candidate", { found: number; archived: number }>>(
    "SELECT id, source, proposal ->> 'text' AS text, found, archived FROM candidates ORDER BY id",
  ).map((row): ExportRecord => (
    { type: "candidate", ...row, found: iso(row.found), archived: row.archived === 1 }
  ));
  const evidence = store.all<Row<"evidence", { at: number; proposal: string }>>(
    `SELECT call, candidate, session, project, at, recovery, cost, proposal FROM evidence
     ORDER BY at, call`,
  ).map((row): ExportRecord => (
    { type: "evidence", ...row, at: iso(row.at), proposal: JSON.parse(row.proposal) }
  ));
  const decisions = store.all<Row<"decision", { at: number }>>(
    "SELECT candidate, verdict, at, why FROM decisions ORDER BY candidate",
  ).map((row): ExportRecord => ({ type: "decision", ...row, at: iso(row.at) }));
  return [...candidates, ...evidence, ...decisions];
}

export function ledgerRecords(store: Store): RecordOf<"ledger">[] {
  return store.all<Row<"ledger", { at: number; detail: string }>>(
    "SELECT at, kind, lineage, detail FROM ledger ORDER BY at, id",
  ).map((row) => ({ type: "ledger", ...row, at: iso(row.at), detail: JSON.parse(row.detail) }));
}
