/** Checking the ledger's rows on forges, since commands and reports rely on what they hold. */

import { z } from "zod";
import { DETAILS } from "../../skills/forge/row_shapes.ts";

// It becomes the name of a folder.
const id = z.string().regex(/^[\w-]{1,64}$/, "Invalid id");
const row = z.object({ forge: id, name: z.string(), project: z.string() });

const SHAPES = new Map<string, z.ZodType>(
  Object.entries(DETAILS).map((
    [kind, { shape }],
  ) => [kind, row.extend({ forge: kind === "retire" ? id.nullable() : id, ...shape })]),
);

/** What is wrong with a row's details. Rows of other kinds may hold anything. */
export function forgeRowIssues(kind: string, detail: unknown): z.core.$ZodIssue[] {
  return SHAPES.get(kind)?.safeParse(detail).error?.issues ?? [];
}
