/** Taking a skill out of use. */

import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { entryAt, followLinks, namesIn, removeIfThere } from "../../base/files/entries.ts";
import { nearest } from "../../base/nearest.ts";
import { relativeTo, toForwardSlashes } from "../../base/paths.ts";
import { archivedSkill, moveFolder, WHY_FILE, writeWhy } from "./archive.ts";
import { type Site, SKILL_SCOPES, skillPath, type SkillScope } from "./install.ts";
import { SKILL_FILE } from "./tree.ts";

/** Where a skill is installed. A name that is in both scopes needs one to be given. */
export function findSkill(site: Site, scope?: SkillScope): string {
  const folders = (scope ? [scope] : SKILL_SCOPES)
    .map((each) => skillPath({ ...site, skill: "" }, each));
  const found = folders.filter((folder) => namesIn(folder).includes(site.skill))
    .map((folder) => [followLinks(folder), join(folder, site.skill)] as const);
  const [path, other] = new Map(found).values();
  if (path && !other) return path;
  if (path) {
    throw new UserError(`Both ${path} and ${other} exist`, "Choose with --scope project or global");
  }
  const guess = nearest(site.skill, folders.flatMap(namesIn));
  throw new UserError(
    `No skill "${site.skill}" is in ${folders.join(" or ")}`,
    guess ? `Did you mean "${guess}"?` : "Give the name of its folder, in the project that has it",
  );
}

/**
 * Moves the real folder of the skill at `path` to the archive, and returns its place there. Once it
 * has moved, `onMoved` is given the way to put it back.
 */
export function archiveSkill(
  { home, root, skill }: Site,
  path: string,
  why: string,
  onMoved: (putBack: () => void) => void,
): string {
  const real = followLinks(path);
  const holds = (outer: string, inner: string): boolean =>
    relativeTo(toForwardSlashes(followLinks(outer)), toForwardSlashes(followLinks(inner))) !==
      undefined;
  if (!namesIn(real).some((name) => name.toUpperCase() === SKILL_FILE.toUpperCase())) {
    throw new UserError(`${path} has no ${SKILL_FILE}, so it is no skill`, "Move it away yourself");
  }
  if (holds(dirname(home.state), real) || holds(real, root) || holds(real, home.host)) {
    throw new UserError(
      `${path} leads to ${real}, which is in use for more than this skill`,
      "Remove the link instead",
    );
  }
  const archive = archivedSkill(home, skill);
  const link = entryAt(path)?.isSymlink ? Deno.readLinkSync(path) : undefined;
  const hadWhy = namesIn(real).includes(WHY_FILE);
  moveFolder(real, archive);
  onMoved(() => {
    if (!hadWhy) removeIfThere(join(archive, WHY_FILE));
    moveFolder(archive, real);
    if (link && !entryAt(path)) Deno.symlinkSync(link, path, { type: "dir" });
  });
  if (link) Deno.removeSync(path);
  writeWhy(archive, "Retired", Date.now(), `${why}\n\nIt was at ${real}.`);
  return archive;
}
