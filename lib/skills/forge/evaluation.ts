/** What an evaluation's report says of the skill that a forge is about to install. */

import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { requireText } from "../../base/files/decode.ts";
import { unlessMissing } from "../../base/files/entries.ts";
import { readIfThere } from "../../base/files/file_errors.ts";
import { parseObject } from "../../base/json.ts";
import type { Decision } from "../eval/score/decision.ts";

const reportShape = z.object({
  decision: z.string().regex(/^\w{1,80}$/),
  candidate_digest: z.string().nullish(),
  live: z.boolean().optional(),
});

const AGAINST: readonly string[] = [
  "reject_candidate",
  "keep_baseline",
  "no_skill_supported_for_selected_cases",
] satisfies Decision[];

export interface Evaluation {
  /** The decision, or `unevaluated` if there is none that is about this skill and a model. */
  result: string;
  report: string | null;
  /** Why the skill should not be installed on the strength of it. */
  objection?: string;
  warning?: string;
}

export const UNEVALUATED: Evaluation = { result: "unevaluated", report: null };

/** Reads a `report.json`, or the folder that holds one, for the skill with this digest. */
export function evaluationIn(given: string, digest: string): Evaluation {
  const isFolder = unlessMissing(() => Deno.statSync(given))?.isDirectory;
  const report = isFolder ? join(given, "report.json") : given;
  const bytes = readIfThere(report);
  const parsed = reportShape.safeParse(bytes && parseObject(requireText(bytes, report))).data;
  if (!parsed) {
    throw new UserError(
      bytes ? `${report} is not an evaluation's report` : `Nothing is at ${report}`,
      "Give the report.json that `compound eval compare` wrote",
    );
  }
  const { decision, candidate_digest: evaluated, live } = parsed;
  if (evaluated && evaluated !== digest) {
    const objection = "The report is about another version of the skill";
    return { ...UNEVALUATED, report, objection };
  }
  if (AGAINST.includes(decision)) {
    return { result: decision, report, objection: `The report decided against it: ${decision}` };
  }
  if (live !== false) return { result: decision, report };
  const warning = "The report's answers were replayed, so the skill is logged as unevaluated";
  return { ...UNEVALUATED, report, warning };
}
