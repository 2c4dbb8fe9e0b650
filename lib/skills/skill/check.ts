/** Whether the host would load a skill as its author means it. Nothing of the skill is run. */

import { basename, join, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { decodeText } from "../../base/files/decode.ts";
import { namesIn } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { counted } from "../../base/text.ts";
import { findMisplacedSkill } from "../../host/skill_faults.ts";
import { LARGEST_SKILL_FILE } from "../../host/skill_fields.ts";
import { checkFrontmatter } from "./check_frontmatter.ts";
import { checkLinks } from "./check_links.ts";
import { checkPrivacy } from "./check_privacy.ts";
import { type Finding, findingText } from "./finding.ts";
import { risksIn, type Scan } from "./risks.ts";
import { readSkillTree, requireFolder, SKILL_FILE, type SkillTree } from "./tree.ts";

export interface SkillCheck extends Scan {
  /** The folder's name, which is the skill's. */
  name: string;
  /** What the host would drop or misread. */
  errors: Finding[];
  warnings: Finding[];
}

/** Checks the skill in `folder`. Give `name` for a draft that will be installed under another. */
export function checkSkill(folder: string, name: string = basename(resolve(folder))): SkillCheck {
  requireFolder(folder);
  const { tree, faults } = filesOf(folder);
  const findings = [
    ...faults,
    ...tree.flatMap((file) => [
      ...file.path === SKILL_FILE ? checkSkillFile(file.bytes, name) : [],
      ...checkLinks(folder, file.path, decodeText(file.bytes)),
      ...checkPrivacy(file),
    ]),
  ].map((finding) => ({ ...finding, message: maskSecrets(finding.message) }));
  return {
    name,
    errors: findings.filter(({ level }) => level === "error"),
    warnings: findings.filter(({ level }) => level === "warning"),
    ...risksIn(tree),
  };
}

/** Refuses a skill that has an error. */
export function requireSoundSkill(folder: string, name?: string): SkillCheck {
  const check = checkSkill(folder, name);
  const [error] = check.errors;
  if (!error) return check;
  throw new UserError(`${join(folder, "/")}${findingText(error)}`, error.remedy);
}

/** The findings in a SKILL.md that need no other file. */
export function checkSkillFile(bytes: Uint8Array, name: string): Finding[] {
  return bytes.length > LARGEST_SKILL_FILE ? [tooLarge()] : checkFrontmatter(hostText(bytes), name);
}

function tooLarge(): Finding {
  const message = `Claude Code skips a file of over ${counted(LARGEST_SKILL_FILE, "byte")}`;
  const remedy = "Move the detail to references/";
  return { level: "error", rule: "file", file: SKILL_FILE, message, remedy };
}

/** The host takes every file for UTF-8, and skips one byte order mark itself. */
export function hostText(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

function filesOf(folder: string): { tree: SkillTree; faults: Finding[] } {
  // By its listing, because a Mac would also open skill.md under this name, and Linux would not.
  if (!withFileErrors(folder, "read", () => namesIn(folder)).includes(SKILL_FILE)) {
    return { tree: [], faults: [noSkillFile(folder)] };
  }
  try {
    return { tree: readSkillTree(folder), faults: [] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The host follows links and has no limit of size, so the skill itself may be sound.
    const path = join(folder, SKILL_FILE);
    const { isFile, size } = withFileErrors(path, "read", () => Deno.statSync(path));
    if (!isFile) throw error;
    if (size > LARGEST_SKILL_FILE) return { tree: [], faults: [tooLarge()] };
    const bytes = withFileErrors(path, "read", () => Deno.readFileSync(path));
    const message = `${error.message}, so only ${SKILL_FILE} was checked`;
    return {
      tree: [{ path: SKILL_FILE, bytes, executable: false }],
      faults: [{ level: "warning", rule: "tree", file: ".", message, remedy: error.nextStep }],
    };
  }
}

function noSkillFile(folder: string): Finding {
  const [found] = findMisplacedSkill(folder);
  return {
    level: "error",
    rule: "file",
    file: found ? relative(folder, found.path) : SKILL_FILE,
    message: found?.fault ?? "There is no such file",
    remedy: found?.remedy ?? "Give the folder of one skill, or a folder named skills",
  };
}
