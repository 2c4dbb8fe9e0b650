/** One configuration of one suite, read and checked before anything is run. */

import { join, resolve } from "node:path";
import { UserError } from "../../../base/errors.ts";
import { requireText } from "../../../base/files/decode.ts";
import { followLinks } from "../../../base/files/entries.ts";
import { EVALS_FOLDER, readSkillTree, SKILL_FILE, type SkillTree } from "../../skill/tree.ts";
import type { Host } from "../hosts/host.ts";
import { freezeSuite, type FrozenSuite, pathsOf, type PlacedSuite } from "./frozen.ts";
import { LIMITS } from "./limits.ts";
import type { Configuration, Track } from "./record.ts";
import { isWithin } from "./workspace.ts";

export interface Arm {
  suite: PlacedSuite & { path?: string };
  configuration: Configuration;
  /** The skill's folder. `no_skill` has none. */
  skillRoot?: string;
  track?: Track;
}

export interface LoadedArm {
  frozen: FrozenSuite;
  skill?: { tree: SkillTree; text: string };
  /** By case, what the host needs of its fixture and does not find. */
  obstacles: Map<string, string | undefined>;
}

export function loadArm(arm: Arm, host: Host, runsDir: string): LoadedArm {
  const { suite, configuration, skillRoot } = arm;
  requireFittingSkill(arm);
  const frozen = freezeSuite(suite);
  const place = (path: string): string => followLinks(resolve(suite.folder ?? ".", path));
  const obstacles: LoadedArm["obstacles"] = new Map();
  for (const { id, fixture } of suite.cases) {
    const folder = fixture && place(fixture);
    obstacles.set(id, host.obstacleIn?.(folder, configuration));
    if (folder && isWithin(folder, followLinks(runsDir))) throw runsInside("a fixture", runsDir);
  }
  if (skillRoot === undefined) return { frozen, obstacles };

  const tree = readSkillTree(skillRoot);
  const root = followLinks(resolve(skillRoot));
  const isShipped = (path: string): boolean =>
    isWithin(root, path) && !isWithin(join(root, EVALS_FOLDER), path);
  const shown = [suite.path ?? [], suite.cases.flatMap(pathsOf)].flat().map(place).find(isShipped);
  if (shown && host.live) {
    throw new UserError(
      `${shown} is part of the skill, so the model could read the right answers`,
      `Move the suite and its fixtures to ${join(skillRoot, EVALS_FOLDER)}`,
    );
  }
  if (isShipped(followLinks(runsDir))) throw runsInside("the skill", runsDir);
  return { frozen, obstacles, skill: { tree, text: textOf(tree, skillRoot) } };
}

function requireFittingSkill({ suite, configuration, skillRoot }: Arm): void {
  if (configuration === "no_skill") {
    if (skillRoot === undefined) return;
    throw new UserError("A no_skill run takes no skill", "Leave out --skill-root");
  }
  if (suite.mode === "no_skill") {
    throw new UserError(
      `A suite in mode no_skill has no ${configuration}`,
      "Run it without a skill, or change its mode to create or optimize",
    );
  }
  if (skillRoot !== undefined) return;
  throw new UserError(`A ${configuration} run needs a skill`, "Give its folder with --skill-root");
}

function textOf(tree: SkillTree, root: string): string {
  const { bytes } = tree.find(({ path }) => path === SKILL_FILE)!;
  const path = join(root, SKILL_FILE);
  if (bytes.length > LIMITS.skillTextBytes) {
    throw new UserError(
      `${path} is over ${LIMITS.skillTextBytes / 1000} KB, which is too much for a prompt`,
      "Move the detail into references/",
    );
  }
  return requireText(bytes, path);
}

function runsInside(what: string, runsDir: string): UserError {
  return new UserError(
    `${runsDir} is inside ${what}, so each run would change what it measures`,
    "Keep the runs somewhere else",
  );
}
