/** Ending a forge with a skill, and installing that skill again later. */

import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { entryAt, removeIfThere } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { writeItems } from "../../base/files/tree.ts";
import type { Home } from "../../base/home.ts";
import { relativeTo, toForwardSlashes } from "../../base/paths.ts";
import { type PlacedSkill, tieSkill } from "../../learn/lessons/theme_lessons.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { archiveOf } from "../skill/archive.ts";
import {
  fingerprintOf,
  type Installed,
  installSkill,
  type SkillPlacement,
  type SkillScope,
} from "../skill/install.ts";
import { readSkillTree, type SkillTree } from "../skill/tree.ts";
import { markTriedSkills } from "./catch_up.ts";
import { closeOnce, type Closing, markClosed } from "./close.ts";
import { type DoneForge, isDone, latestDone, nearestForgesNamed } from "./follow_up.ts";
import type { Forge } from "./forge.ts";
import { type Details, record, rowsOf, themeOf } from "./ledger.ts";
import { checkDraft, type FinishOptions, type PassedDraft } from "./passed_draft.ts";
import { forgeById } from "./records.ts";
import { archivedScratch } from "./scratch.ts";

export interface Finished extends Closing {
  /** Missing if another command closed the forge first. */
  installed?:
    & Installed
    & Pick<PassedDraft, "scope" | "routing" | "evaluation" | "leftOut">
    & Pick<Details["done"], "review">
    & {
      /** The lesson that names the skill at its theme's prompts. */
      pointer: string | null;
    };
}

/**
 * Checks the forge's skill, installs it and closes the forge. The skill is put in place by the
 * transaction that closes, so a refusal leaves the forge open and a late command installs nothing.
 */
export function finishForge(
  workspace: Workspace,
  forge: Forge,
  message: string,
  { withPrompts, ...options }: FinishOptions & { withPrompts?: boolean },
): Finished {
  const { store, home } = workspace;
  // The routing cases of a theme are the person's own prompts, and a project's skills get committed.
  const withoutEvals = themeOf(store, forge) !== undefined && !withPrompts;
  const root = rootOf(forge);
  let candidate: PassedDraft;
  try {
    candidate = checkDraft({ home, root }, forge, { ...options, withoutEvals });
  } catch (error) {
    // Another command may have closed the forge and archived the draft during the read.
    if (forgeById(store, forge.id)?.closed === null) throw error;
    return closeOnce(workspace, forge, () => {});
  }
  const { tree, leftOut, warnings, ...facts } = candidate;
  const { skill, scope, routing, evaluation } = facts;
  let installed: Finished["installed"];
  const closing = closeOnce(workspace, forge, (open) => {
    keepCopy(home, open, tree);
    const placed = install(workspace, open.project, { root, skill, scope, tree });
    const review = rowsOf(store, ["round"], open.id).length > 0 ? "reviewed" : "unreviewed";
    const pointer = tieToTheme(workspace, open, { skill, scope, project: open.project });
    installed = { ...placed, scope, routing, evaluation, leftOut, review, pointer };
    store.run("UPDATE forges SET skill = ? WHERE id = ?", skill, open.id);
    record(store, open, "done", {
      ...markClosed(store, open, "done", message),
      ...facts,
      review,
      path: placed.path,
      fingerprint: fingerprintOf(tree),
      report: facts.report && afterClosing(home, open, facts.report),
    });
    markTriedSkills(store);
  });
  return installed
    ? { ...closing, installed, warnings: [...warnings, ...closing.warnings] }
    : closing;
}

/** Installs a forge's skill from the copy that was kept: by default, in the scope that it had. */
export function reinstall(
  workspace: Workspace,
  name: string,
  wanted: SkillScope | undefined,
): { forge: DoneForge; installed: Installed & { scope: SkillScope } } {
  const { store, home, here } = workspace;
  return store.transaction(() => {
    const forges = nearestForgesNamed(workspace, name);
    const forge = forges.find(isDone) ?? latestDone(forges);
    const rows = rowsOf(store, ["done", "install"], forge.id);
    const { skill, digest, fingerprint, scope: had } = rows.at(-1)!;
    const copy = copyOf(home, forge);
    const tree = entryAt(copy) && readSkillTree(copy, { evals: true });
    if (!tree || fingerprintOf(tree) !== fingerprint) {
      throw new UserError(
        `The copy of "${skill}" in ${copy} ${tree ? "has been changed" : "is gone"}`,
        "Forge it again: `compound forge start`, then `compound forge done --skill-dir DIR`",
      );
    }
    const scope = wanted ?? had;
    const root = wanted || here.project === forge.project ? here.root : rootOf(forge);
    const project = wanted ? here.project : forge.project;
    const placed = install(workspace, project, { root, skill, scope, tree });
    const { path } = placed;
    tieToTheme(workspace, forge, { skill, scope, project });
    record(store, forge, "install", { skill, scope, path, digest, fingerprint, adopted: false });
    markTriedSkills(store);
    return { forge, installed: { ...placed, scope } };
  });
}

/** Ties a skill to the theme that it was forged from, if any, and returns the pointer's id. */
function tieToTheme(workspace: Workspace, forge: Forge, placed: PlacedSkill): string | null {
  const trigger = themeOf(workspace.store, forge);
  return trigger === undefined ? null : tieSkill(workspace, placed, trigger).id;
}

/** A worktree may be gone before its forge has ended. */
function rootOf({ root, project }: Forge): string {
  return entryAt(root) ? root : project;
}

/** Installs a skill for a project, knowing from the ledger which of its namesakes are ours. */
function install(
  { store, home }: Workspace,
  project: string,
  wanted: Pick<SkillPlacement, "root" | "skill" | "scope" | "tree">,
): Installed {
  const { skill, scope } = wanted;
  const rows = rowsOf(store, ["done", "install"]).filter((row) =>
    row.skill === skill && !row.adopted
  );
  return installSkill({
    ...wanted,
    home,
    ours: new Set(rows.map(({ fingerprint }) => fingerprint)),
    wasForged: rows.some((row) =>
      row.scope === scope && (scope === "global" || row.project === project)
    ),
  });
}

function copyOf(home: Home, { id }: Forge): string {
  return join(archiveOf(home), "installed", id);
}

function keepCopy(home: Home, forge: Forge, tree: SkillTree): void {
  const copy = copyOf(home, forge);
  withFileErrors(copy, "write", () => {
    // What is there is from an attempt that was refused or killed.
    removeIfThere(copy, { recursive: true });
    Deno.mkdirSync(copy, { recursive: true, mode: 0o700 });
  });
  writeItems(copy, tree);
}

/** Where a file will be once the forge's folder has been archived. */
function afterClosing(home: Home, forge: Forge, path: string): string {
  const inside = relativeTo(toForwardSlashes(forge.directory), toForwardSlashes(path));
  return inside === undefined ? path : join(archivedScratch(home, forge), inside);
}
