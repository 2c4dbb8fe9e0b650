/**
 * Placing and removing the shipped skills and agents. Each is changed as a whole, and only while
 * every file of it that we know holds what we wrote.
 */

import { basename, dirname, join } from "node:path";
import { temporariesIn, writeAtomically } from "../../base/files/atomic_write.ts";
import { digest } from "../../base/files/digest.ts";
import {
  entryAt,
  followLinks,
  removeIfThere,
  unlessMissing,
  unlessSystemError,
} from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { removeIfEmpty } from "../../base/files/folders.ts";
import type { Home } from "../../base/home.ts";
import { isArchived } from "../../skills/skill/archive.ts";
import { isWired } from "./installed.ts";
import { readManifest, updateManifest } from "./manifest.ts";
import { readIn } from "./release.ts";
import { installedReleases } from "./release_folder.ts";
import { itemOf, SHIPPED, type ShippedFiles, unpackShipped } from "./shipped.ts";
import type { Step } from "./step.ts";

export interface ShippedPlan {
  steps: Step[];
  /** The paths of the skills and agents that are the person's own, or that they edited. */
  left: string[];
}

/** The digests that prove a file ours, by its path inside the host's directory. */
type Digests = Record<string, string[]>;

/** The text of each file of one skill or agent, or undefined where there is none. */
type Texts = Record<string, string | undefined>;

/** One skill or agent of ours, as it is and as it should be. */
interface Item {
  /** Its path inside the host's directory. */
  name: string;
  before: Texts;
  after: Texts;
}

/**
 * The steps that leave exactly the `wanted` files of ours in the host's directory, and record them.
 * `running` is the text of `SHIPPED` in the release that is running.
 */
export function planShipped(home: Home, wanted: ShippedFiles, running?: string): ShippedPlan {
  const { items, left } = findItems(home, wanted, running);
  return { steps: items.map((item) => replaceAndRecord(home, item)), left };
}

/** The steps that remove all of ours, for an uninstall: they leave the manifest as it is. */
export function removeShipped(home: Home, running?: string): ShippedPlan {
  const { items, left } = findItems(home, {}, running);
  return { steps: items.map((item) => replaceItem(home, item)), left };
}

function findItems(
  home: Home,
  wanted: ShippedFiles,
  running?: string,
): { items: Item[]; left: string[] } {
  const digests = digestsIn(home, running);
  const items: Item[] = [];
  const left: string[] = [];
  const paths = new Set([...Object.keys(wanted), ...Object.keys(digests)]);
  for (const [name, files] of Map.groupBy(paths, itemOf)) {
    if (files.some((file) => file in digests) && isRetired(home, name)) continue;
    const before = unlessSystemError(() => readIfOurs(home, name, files, digests));
    const after = Object.fromEntries(files.map((file) => [file, wanted[file]]));
    if (before) items.push({ name, before, after });
    else left.push(join(home.host, name));
  }
  return { items, left };
}

/** Without the manifest, the installed releases show what an earlier install may have written. */
function digestsIn(home: Home, running?: string): Digests {
  const { shipped, release } = readManifest(home);
  if (shipped || release) return shipped ?? {};
  const packs = installedReleases(home).map((name) => readIn(join(home.app, name), SHIPPED));
  if (isWired(home)) packs.push(running);
  return digestsOf(...packs.map((packed) => unpackShipped(packed, { extras: true })));
}

/** A skill that is merely gone is put back, as any repair would. */
function isRetired(home: Home, item: string): boolean {
  return item.startsWith("skills/") && isArchived(home, basename(item)) &&
    !entryAt(join(home.host, item));
}

function readIfOurs(
  home: Home,
  item: string,
  files: string[],
  digests: Digests,
): Texts | undefined {
  if (entryAt(join(home.host, item)) && !files.some((file) => file in digests)) return undefined;
  // `skills/` itself may be a link into the person's dotfiles. A link below it is never ours.
  const parent = followLinks(join(home.host, dirname(item)));
  const texts: Texts = {};
  for (const file of files) {
    const path = join(parent, ...file.split("/").slice(1));
    if (followLinks(path) !== path || entryAt(path)?.isFile === false) return undefined;
    const text = texts[file] = unlessMissing(() => Deno.readTextFileSync(path));
    if (text !== undefined && !digests[file]?.includes(digest(text))) return undefined;
  }
  return texts;
}

function replaceItem(home: Home, { name, before, after }: Item): Step {
  const path = join(home.host, name);
  const isEmpty = (texts: Texts): boolean => Object.values(texts).every((t) => t === undefined);
  const files = Object.keys(after);
  // A killed install may have made a skill's folder, and no file in it.
  const isDone = isEmpty(after) ? !entryAt(path) : files.every((f) => before[f] === after[f]);
  if (isDone) return { apply(): void {} };
  return {
    change: {
      action: isEmpty(after) ? "remove" : isEmpty(before) ? "create" : "change",
      path,
      what: name.startsWith("skills/") ? "a skill" : "an agent",
    },
    apply(onFailure): void {
      // The person may have saved an edit while the question was on the screen.
      if (!readIfOurs(home, name, files, digestsOf(before))) return;
      onFailure(() => writeFiles(home, before));
      withFileErrors(path, "write", () => writeFiles(home, after));
    },
  };
}

/** While an item is being replaced, either version of each file is ours. */
function replaceAndRecord(home: Home, item: Item): Step {
  const { change, apply } = replaceItem(home, item);
  return {
    change,
    async apply(onFailure): Promise<void> {
      if (change) {
        onFailure(() => recordDigests(home, item.before));
        recordDigests(home, item.before, item.after);
      }
      await apply(onFailure);
      recordDigests(home, item.after);
    },
  };
}

function digestsOf(...versions: Texts[]): Digests {
  const digests: Digests = {};
  for (const [file, text] of versions.flatMap(Object.entries<string | undefined>)) {
    (digests[file] ??= []).push(...text === undefined ? [] : [digest(text)]);
  }
  return digests;
}

function recordDigests(home: Home, ...versions: Texts[]): void {
  updateManifest(home, (manifest) => {
    const entries = Object.entries({ ...manifest.shipped, ...digestsOf(...versions) });
    manifest.shipped = Object.fromEntries(entries.filter(([, digests]) => digests.length > 0));
  });
}

function writeFiles({ host }: Home, texts: Texts): void {
  for (const [file, text] of Object.entries(texts)) {
    const path = join(host, file);
    if (text === undefined) removeIfThere(path);
    else {
      Deno.mkdirSync(dirname(path), { recursive: true });
      writeAtomically(path, text);
    }
    for (const unfinished of temporariesIn(dirname(path))) Deno.removeSync(unfinished);
    for (let folder = dirname(file); folder.includes("/"); folder = dirname(folder)) {
      removeIfEmpty(join(host, folder));
    }
  }
}
