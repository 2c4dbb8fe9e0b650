/** Telling an evaluation's output from the skill beside which it was written. */

import { ancestors, parentOf } from "../../base/paths.ts";
import type { SkillTree } from "../skill/tree.ts";
import { MANIFEST } from "./run/record.ts";

/** The files that together mark a folder as a run, or as a report. */
const OUTPUTS = [[MANIFEST, "suite/suite.json"], ["report.json", "report.md"]] as const;

/** A skill without the runs and reports in it, which hold local paths and a model's answers. */
export function withoutResults(tree: SkillTree): SkillTree {
  const paths = new Set(tree.map(({ path }) => path));
  const folders = new Set([...paths].filter((path) => path.includes("/")).map(parentOf));
  const results = new Set(
    [...folders].filter((folder) =>
      OUTPUTS.some((marks) => marks.every((mark) => paths.has(`${folder}/${mark}`)))
    ),
  );
  return tree.filter(({ path }) => !ancestors(path).some((folder) => results.has(folder)));
}
