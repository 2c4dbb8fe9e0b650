/** The habits block: a few lines in the global instructions, placed as global notes are. */

import { relative } from "node:path";
import { unlessSystemError } from "../../base/files/entries.ts";
import { type BlockName, withBlock } from "../../base/files/marked_block.ts";
import type { Home } from "../../base/home.ts";
import { instructionFiles, ruleFile } from "../../host/folders.ts";
import type { Edit, Part } from "./edits.ts";

const NAME = "compound:habits";
const HEADING = "## Compound Improvement";

/** Every request pays for these lines, so the whole block stays within 600 characters. */
const HABITS = [
  HEADING,
  "",
  "- Reuse first: before working something out, look for a skill or script that does it.",
  "- Keep what was costly and will recur: when compound offers a fix that will hold, run its" +
  " `queue accept` command. For a whole procedure, use the `compound` skill, or write a paragraph" +
  ' that starts with "★ Skill candidate:".',
  "- Repair what misfires: when a skill or a lesson misleads you, say so and correct it with the" +
  " `compound` skill.",
];

export interface HabitsPlan {
  edits: Edit[];
  /** The file in which the person has a section of their own under our heading. */
  ownSection?: string;
}

/** The block, in each file that holds it now. */
export function habitsParts(home: Home): Part[] {
  return placesIn(home).filter(holdsBlock).map((path) => partAt(path, home));
}

/** The edits that leave one block where it belongs, or none if it is not wanted. */
export function planHabits(home: Home, wanted: boolean): HabitsPlan {
  const places = placesIn(home);
  const ownSection = wanted ? places.find(hasOwnSection) : undefined;
  const target = wanted && !ownSection
    ? places.find(holdsBlock) ?? places.find(isThere) ?? ruleFile("global", home.host)
    : undefined;
  const edits = places.filter((path) => path === target || holdsBlock(path)).map((path): Edit => ({
    ...partAt(path, home),
    write: (text, bare) => path === target ? withBlock(text ?? "", blockIn(path), HABITS) : bare,
  }));
  return { edits, ownSection };
}

function placesIn({ host }: Home): string[] {
  return [...instructionFiles("global", host), ruleFile("global", host)];
}

function partAt(path: string, { host }: Home): Part {
  return {
    file: relative(host, path),
    what: "the habits block",
    remove(text, record): string | undefined {
      if (text === undefined) return undefined;
      const rest = withBlock(text, blockIn(path), []);
      if (rest === text || record?.original !== undefined) return rest;
      if (path !== ruleFile("global", host)) return rest;
      // The file is our own. It may hold notes by now, which were set off by a blank line.
      return rest.replace(/^(\r?\n)+/, "") || undefined;
    },
  };
}

function blockIn(path: string): BlockName {
  return { name: NAME, path };
}

function isThere(path: string): boolean {
  return unlessSystemError(() => Deno.statSync(path)) !== undefined;
}

function holdsBlock(path: string): boolean {
  return new RegExp(`<!--\\s*${NAME}:(start|end)`).test(readLeniently(path));
}

function hasOwnSection(path: string): boolean {
  const outside = readLeniently(path).replace(new RegExp(`${NAME}:start.*${NAME}:end`, "s"), "");
  return new RegExp(`^\\s*${HEADING}\\s*$`, "im").test(outside);
}

/** An unreadable file counts as empty: it cannot hold a block that we wrote. */
function readLeniently(path: string): string {
  return unlessSystemError(() => Deno.statSync(path).isFile && Deno.readTextFileSync(path)) || "";
}
