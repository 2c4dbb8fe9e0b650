/** A skill as it would be proposed, settled before anything is asked of the network. */

import { basename, join, posix } from "node:path";
import { UserError } from "../../base/errors.ts";
import { entryAt } from "../../base/files/entries.ts";
import { splitFrontmatter } from "../../host/frontmatter.ts";
import { descriptionIn, modelMayChoose } from "../../host/skill_fields.ts";
import { shellWord } from "../../host/wiring.ts";
import { type Routing, routingOf, SUITE_FILE } from "../eval/pin.ts";
import { pathsOf } from "../eval/run/frozen.ts";
import { readSuite } from "../eval/suite.ts";
import { checkSkill, hostText } from "../skill/check.ts";
import { checkPrivacy } from "../skill/check_privacy.ts";
import { type Finding, findingText } from "../skill/finding.ts";
import { SKILL_NAME } from "../skill/install.ts";
import {
  EVALS_FOLDER,
  leftOutOf,
  PIN_FILE,
  readSkillTree,
  SKILL_FILE,
  type SkillTree,
} from "../skill/tree.ts";
import type { SkillRecord } from "./history.ts";
import { Refusal } from "./refusal.ts";

export interface Offer {
  skill: string;
  description: string;
  files: SkillTree;
  /** Undefined for a skill that only a person can call. */
  routing?: Routing;
  history?: SkillRecord;
  /** What the person should know first, though it stops nothing. */
  doubts: string[];
}

export interface Allowances {
  unprobed?: boolean;
  secrets?: boolean;
}

export function offerOf(
  folder: string,
  history: SkillRecord | undefined,
  allow: Allowances,
): Offer {
  const skill = basename(folder);
  const { errors, tree } = asInvalid(() => ({
    errors: checkSkill(folder).errors,
    tree: readSkillTree(folder, { evals: true }),
  }));
  const fatal = errors.find(({ rule }) => rule !== "link");
  if (fatal) throw new Refusal("invalid_skill", findingAt(folder, fatal), fatal.remedy);
  const { bytes } = tree.find(({ path }) => path === SKILL_FILE)!;
  const { fields } = splitFrontmatter(hostText(bytes));
  requireName(skill, fields.name);

  const routing = modelMayChoose(fields) ? routingOf(folder) : undefined;
  const files = publicFiles(tree, evalsOf(folder, routing));
  const exposed = files.flatMap(checkPrivacy);
  const secret = exposed.find(({ rule }) => rule === "secret");
  if (secret && !allow.secrets) {
    const next = `${secret.remedy}. If it is none, add --allow-secrets`;
    throw new Refusal("secret", findingAt(folder, secret), next);
  }
  if (routing && routing.status !== "verified" && !allow.unprobed) {
    const cause = `The routing of ${skill} is not verified: ${routing.why}`;
    const next = `Run \`compound skill probe ${shellWord(folder)}\`, or add --allow-unprobed`;
    throw new Refusal("unprobed", cause, next);
  }

  const leftOut = leftOutOf(tree, files);
  const doubts = [
    ...[...errors, ...exposed].map(findingText),
    ...leftOut.length > 0 ? [`Left out: ${leftOut.join(", ")}`] : [],
    ...unmetRequirements(history),
  ];
  return { skill, description: descriptionIn(fields)!, files, routing, history, doubts };
}

function requireName(skill: string, name: unknown): void {
  if (!SKILL_NAME.test(skill) || /\.\.|\.(?:lock)?$/.test(skill)) {
    const next = "Rename its folder with letters, digits and hyphens";
    throw new Refusal("invalid_skill", `"${skill}" cannot name a branch`, next);
  }
  if (name !== undefined && String(name) === skill) return;
  const cause = `The name in ${SKILL_FILE} is not that of its folder, "${skill}"`;
  throw new Refusal("invalid_skill", cause, `Write \`name: ${skill}\`, or rename the folder`);
}

/** The suite, what it needs, and a pin that holds. A sealed suite and old runs stay private. */
function evalsOf(folder: string, routing: Routing | undefined): string[] {
  const path = join(folder, SUITE_FILE);
  if (!entryAt(path)) return [];
  const needed = asInvalid(() => readSuite(path)).cases.flatMap(pathsOf)
    .map((each) => posix.join(EVALS_FOLDER, each, "."));
  return [SUITE_FILE, ...needed, ...routing?.pin ? [PIN_FILE] : []];
}

/** Hidden files, such as `.env`, stay behind. */
function publicFiles(tree: SkillTree, evals: readonly string[]): SkillTree {
  return tree.filter(({ path }) => {
    const isIn = (folder: string): boolean => `${path}/`.startsWith(`${folder}/`);
    return !/(?:^|\/)(?:\.|node_modules\/)/.test(path) && (!isIn(EVALS_FOLDER) || evals.some(isIn));
  });
}

function unmetRequirements(history: SkillRecord | undefined): string[] {
  if (!history) return ["It was not forged here, so no review of it is on record"];
  return [
    ...history.blocking.at(-1) === 0 ? [] : ["It has not ended on a clean review"],
    ...history.reuses > 0 ? [] : ["It has not been used since the case that it was forged for"],
  ];
}

function findingAt(folder: string, finding: Finding): string {
  return join(folder, "/") + findingText(finding);
}

function asInvalid<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new Refusal("invalid_skill", error.message, error.nextStep);
  }
}
