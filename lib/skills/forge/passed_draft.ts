/** The skill that a forge ends in: finding it, and judging whether it may be installed. */

import { basename, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { entryAt, followLinks, unlessSystemError } from "../../base/files/entries.ts";
import { asText, type JsonObject } from "../../base/json.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine } from "../../base/text.ts";
import { splitFrontmatter } from "../../host/frontmatter.ts";
import { descriptionIn } from "../../host/skill_fields.ts";
import { routingOf } from "../eval/pin.ts";
import { withoutResults } from "../eval/results.ts";
import { hostText, requireSoundSkill } from "../skill/check.ts";
import { findingText } from "../skill/finding.ts";
import {
  type Site,
  SKILL_NAME,
  SKILL_SCOPES,
  skillPath,
  type SkillScope,
} from "../skill/install.ts";
import {
  digestOfTree,
  leftOutOf,
  readSkillTree,
  SKILL_FILE,
  type SkillTree,
} from "../skill/tree.ts";
import { evaluationIn, UNEVALUATED } from "./evaluation.ts";
import type { Forge } from "./forge.ts";
import type { Details } from "./ledger.ts";
import { draftOf, findDraft, slugOf } from "./scratch.ts";

/** What `forge done` was given. Paths are absolute. */
export interface FinishOptions {
  skillDir: string | undefined;
  scope: SkillScope | undefined;
  report: string | undefined;
  force: boolean;
  /** Leave `evals/` behind, unless the skill is in its place already. */
  withoutEvals?: boolean;
}

type SkillFields = "skill" | "scope" | "digest" | "adopted" | "description";
type ResultFields = "routing" | "evaluation" | "report" | "forced";

/** A draft that may be installed. */
export interface PassedDraft extends Pick<Details["done"], SkillFields | ResultFields> {
  tree: SkillTree;
  /** The files and folders of the draft that are not installed. */
  leftOut: string[];
  warnings: string[];
}

type Places = Omit<Site, "skill">;

/** Reads a forge's skill, and refuses it if it is broken or failed a probe or an evaluation. */
export function checkDraft(places: Places, forge: Forge, options: FinishOptions): PassedDraft {
  const folder = options.skillDir ?? findDraft(forge) ?? alreadyInPlace(places, forge, options);
  const inPlace = SKILL_SCOPES.find((scope) =>
    followLinks(skillPath({ ...places, skill: basename(folder) }, scope)) === followLinks(folder)
  );
  const scope = options.scope ?? inPlace ?? "project";
  const fields = fieldsIn(folder);
  const named = asText(fields.name) ?? "";
  const skill = !inPlace && SKILL_NAME.test(named) ? named : basename(folder);
  const { warnings } = requireSoundSkill(folder, skill);
  if (!SKILL_NAME.test(skill)) {
    throw new UserError(
      `A skill cannot be named "${skill}"`,
      "Name its folder with letters, digits and hyphens, 64 at most",
    );
  }

  const digest = digestOfTree(withoutResults(readSkillTree(folder)));
  const written = readSkillTree(folder, { evals: true });
  const adopted = inPlace === scope;
  const tree = withoutResults(readSkillTree(folder, { evals: adopted || !options.withoutEvals }));
  const routing = routingOf(folder);
  const evaluation = options.report ? evaluationIn(options.report, digest) : UNEVALUATED;
  if (!options.force && routing.status === "partial") {
    throw new UserError(
      `The skill does not route reliably: ${routing.why}`,
      "Change its description and run `compound skill probe` again, or add --force",
    );
  }
  if (!options.force && evaluation.objection) {
    throw new UserError(
      evaluation.objection,
      "Evaluate the skill as it should be installed, close with `compound forge fail`, or add --force",
    );
  }
  return {
    skill,
    scope,
    digest,
    adopted,
    description: maskSecrets(oneLine(descriptionIn(fields) ?? "")),
    routing: routing.status,
    evaluation: evaluation.result,
    report: evaluation.report,
    forced: routing.status === "partial" || evaluation.objection !== undefined,
    tree,
    leftOut: adopted ? [] : leftOutOf(written, tree),
    warnings: [...warnings.map(findingText), ...evaluation.warning ? [evaluation.warning] : []],
  };
}

/** With no draft, a forge is about the skill of its name that someone wrote or mended in place. */
function alreadyInPlace(places: Places, forge: Forge, { scope }: FinishOptions): string {
  const site = { ...places, skill: slugOf(forge.name) };
  const found = (scope ? [scope] : SKILL_SCOPES.toReversed()).map((each) => skillPath(site, each))
    .find((path) => entryAt(join(path, SKILL_FILE)));
  if (found) return found;
  throw new UserError(
    `There is no skill to install: ${draftOf(forge)} has no ${SKILL_FILE}`,
    "Write it there or give --skill-dir. To end without one, use `compound forge fail` or `clear`",
  );
}

/** What cannot be read has no fields, and the check says why. */
function fieldsIn(folder: string): JsonObject {
  const bytes = unlessSystemError(() => Deno.readFileSync(join(folder, SKILL_FILE)));
  return bytes ? splitFrontmatter(hostText(bytes)).fields : {};
}
