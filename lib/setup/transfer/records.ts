/** The export format: a header, then one record on each line. Later versions only add to it. */

import { z } from "zod";
import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import { isAbsolute } from "../../base/paths.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { printable } from "../../base/text.ts";
import { CONDITION_NAMES } from "../../learn/conditions/table.ts";
import {
  LESSON_ID,
  MODES,
  SCOPES,
  TEXT_LISTS,
  type TextList,
  TIERS,
} from "../../learn/lessons/lesson.ts";
import { ALL_SOURCES } from "../../learn/sources/sources.ts";
import { forgeRowIssues } from "./forge_rows.ts";

export const HEADER = { type: "header", format: "compound-export", version: 1 } as const;

const id = z.string().regex(/^[\w-]{1,64}$/, "Invalid id");
const time = z.iso.datetime({ offset: true });
const name = z.string().max(4096);
// A candidate quotes what it was found in, and may be longer than the lesson that it becomes.
const text = z.string().max(4 * MAX_LESSON_LENGTH);
const project = name.refine(isAbsolute, "Invalid input: expected an absolute path");
const projectOrNone = z.union([z.literal(""), project]);
const texts = z.array(text).optional();
const signature = z.object({ key: text, errorClass: text });
export const SOURCE_NAMES: readonly string[] = ALL_SOURCES.map(([name]) => name);
const source = z.enum(ALL_SOURCES.map(([name]) => name));

const lesson = z.object({
  type: z.literal("lesson"),
  id: z.string().regex(LESSON_ID, "Invalid id"),
  lineage: id,
  created: time,
  tier: z.enum(TIERS),
  scope: z.enum(SCOPES),
  project: project.nullable().default(null),
  text,
  why: text.nullable().default(null),
  triggers: z.object({
    ...Object.fromEntries(TEXT_LISTS.map((list) => [list, texts])) as Record<
      TextList,
      typeof texts
    >,
    signatures: z.array(signature).optional(),
    exact: z.boolean().optional(),
  }).default({}),
  conditions: z.partialRecord(z.enum(CONDITION_NAMES), z.array(text).min(1)).optional(),
  mode: z.enum(MODES).optional(),
  suspended: z.boolean().default(false),
}).refine(({ scope, project }) => (scope === "global") === (project === null), {
  path: ["project"],
  error: "A global lesson has no project, and any other has one",
});

/** Its text and source follow from its evidence, and are there for other readers. */
const candidate = z.object({
  type: z.literal("candidate"),
  id,
  source,
  text,
  found: time,
  archived: z.boolean().default(false),
});

const evidence = z.object({
  type: z.literal("evidence"),
  call: name.min(1),
  candidate: id,
  session: name,
  project: projectOrNone,
  at: time,
  recovery: name.nullable().default(null),
  cost: z.int().min(0),
  proposal: z.object({
    text: text.min(1),
    signature: signature.optional(),
    command: text.optional(),
    fix: text.optional(),
    named: z.boolean().optional(),
    source: source.optional(),
  }).catchall(z.union([text, z.number(), z.boolean()])),
});

const decision = z.object({
  type: z.literal("decision"),
  candidate: id,
  verdict: z.enum(["accepted", "declined", "removed"]),
  at: time,
  why: text.nullable().default(null),
});

const ledger = z.object({
  type: z.literal("ledger"),
  at: time,
  kind: id,
  lineage: name,
  detail: z.record(z.string(), z.unknown()),
}).superRefine(({ kind, detail }, context) => {
  for (const { path, message } of forgeRowIssues(kind, detail)) {
    context.addIssue({ code: "custom", path: ["detail", ...path], message });
  }
});

export const RECORD = z.discriminatedUnion("type", [lesson, candidate, evidence, decision, ledger]);

export type ExportRecord = z.output<typeof RECORD>;
export type RecordType = ExportRecord["type"];
export type RecordOf<Type extends RecordType> = Extract<ExportRecord, { type: Type }>;

/** For `JSON.parse` and `JSON.stringify`: no text passes either way with a secret or an escape. */
export function cleanValue(_key: string, value: unknown): unknown {
  return typeof value === "string" ? maskSecrets(printable(value)) : value;
}
