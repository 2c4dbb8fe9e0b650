/** What an upstream has already: its skills, and earlier proposals of this one. */

import { posix } from "node:path";
import { oneLine } from "../../base/text.ts";
import { SKILL_FILE } from "../skill/tree.ts";
import { MOST_FILES_LISTED, type Pull } from "./github.ts";
import { Refusal } from "./refusal.ts";

export interface Upstream {
  name: string;
  /** Of every file on its default branch. */
  paths: readonly string[];
  pulls: readonly Pull[];
}

const USUAL_FOLDER = "skills";

/** Refuses a skill that the upstream has, or has been offered. */
export function requireNew(skill: string, upstream: Upstream, allowRejected: boolean): void {
  const { name, paths, pulls } = upstream;
  const proposals = pulls.filter((pull) => proposes(pull, skill));
  const [merged, open, rejected] = ["MERGED", "OPEN", "CLOSED"].map((wanted) =>
    proposals.find(({ state }) => state === wanted)
  );
  const copy = folderOf(skill, paths);
  const instead = "Propose a change to that skill by hand, or rename yours if it does another job";
  if (merged) {
    const place = copy ? `It is at ${copy}` : "It has since been removed or renamed";
    const cause = `${name} has merged ${skill} already, in ${citePull(merged)}. ${place}`;
    throw new Refusal("merged_proposal", cause, instead);
  }
  if (copy) throw new Refusal("duplicate", `${name} has this skill already, at ${copy}`, instead);
  if (open) {
    const cause = `${skill} is proposed already, in ${citePull(open)}`;
    throw new Refusal("open_proposal", cause, "Add to that pull request");
  }
  if (rejected && !allowRejected) {
    const cause = `${skill} was proposed before, and closed unmerged, in ${citePull(rejected)}`;
    const next = "Read why. If that no longer holds, add --allow-rejected";
    throw new Refusal("rejected_proposal", cause, next);
  }
}

/** The skill's new folder: in `into`, or else beside most of the upstream's skills. */
export function destinationOf(skill: string, { name, paths }: Upstream, into?: string): string {
  const homes = Map.groupBy(skillFolders(paths), (folder) => posix.dirname(folder));
  const [busiest] = [...homes].sort(([, first], [, second]) => second.length - first.length);
  const destination = posix.join(into ?? busiest?.[0] ?? USUAL_FOLDER, skill);
  const folded = (path: string): string => `${path.toLowerCase()}/`;
  const wanted = folded(destination);
  const inTheWay = paths.find((path) =>
    folded(path).startsWith(wanted) || wanted.startsWith(folded(path))
  );
  if (!inTheWay) return destination;
  const cause = `${name} has ${inTheWay}, which is in the way of ${destination}`;
  throw new Refusal("duplicate", cause, "Choose another folder with --into");
}

/** A title counts only where the files cannot tell: "Fix the release script" proposes no `release`. */
function proposes({ title, headRefName, files }: Pull, skill: string): boolean {
  const paths = files?.map(({ path }) => path) ?? [];
  if (folderOf(skill, paths) || normalizeName(headRefName) === normalizeName(`skill/${skill}`)) {
    return true;
  }
  if (paths.length > 0 && paths.length < MOST_FILES_LISTED) return false;
  const letters = [...normalizeName(skill)].join("[ ._-]?");
  return new RegExp(`(?<![\\p{L}\\p{N}])${letters}(?![\\p{L}\\p{N}])`, "iu").test(title);
}

function folderOf(skill: string, paths: readonly string[]): string | undefined {
  return skillFolders(paths).find((folder) =>
    normalizeName(posix.basename(folder)) === normalizeName(skill)
  );
}

function skillFolders(paths: readonly string[]): string[] {
  const ending = `/${SKILL_FILE.toLowerCase()}`;
  return paths.filter((path) => path.toLowerCase().endsWith(ending)).map(posix.dirname);
}

/** A name without its case and separators. */
function normalizeName(name: string): string {
  return name.normalize().toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

function citePull({ url, title }: Pull): string {
  return `${url} ("${oneLine(title)}")`;
}
