/** The `compound` script in the bin directory. */

import { delimiter, isAbsolute, join } from "node:path";
import { digest } from "../../base/files/digest.ts";
import {
  entryAt,
  followLinks,
  removeIfThere,
  unlessSystemError,
} from "../../base/files/entries.ts";
import { type Home, homeIn, userDirectory } from "../../base/home.ts";
import { relativeTo } from "../../base/paths.ts";
import { BUNDLE_FLAGS } from "../../host/hook_command.ts";
import { shellWord } from "../../host/wiring.ts";
import { chunksAtStart, stopWithout } from "./chunks.ts";
import { REINSTALL } from "./installed.ts";
import type { Release } from "./release.ts";
import { releaseName } from "./release_folder.ts";
import { placeFile, type Step } from "./step.ts";

/** The last line names the install and holds a checksum of the rest, which shows any edit. */
const WITH_CHECKSUM =
  /^(?<script>.*\n)# compound launcher (?<checksum>[0-9a-f]{16}) for (?<host>"[^\n]*")\n$/s;
const LARGEST_LAUNCHER = 64 * 1024;

// A scan makes much short-lived text and keeps every core busy. V8's defaults, a large young heap and
// threads of its own for collecting it and for its top compiler, then only cost memory and time. A scan
// never returns to the event loop, where a task would end the marking of the old heap, and marking it
// in one go would discard the compiled code. A short command ends before that heap is first collected.
const LEAN_HEAP = [
  "--min-semi-space-size=8",
  "--max-semi-space-size=8",
  "--initial-old-space-size=32",
  "--heap-growing-percent=20",
  "--no-allocation-site-pretenuring",
  "--no-parallel-scavenge",
  "--no-incremental-marking-task",
  "--no-turbofan",
].join();

// Deno's code cache holds only what V8 compiles as it loads a file, which is next to nothing unless
// it is told to compile every function then.
const CACHED_WHOLE = "--no-lazy";

/** Deno's flags for the CLI's bundle. */
export const CLI_FLAGS = `-A ${BUNDLE_FLAGS} --v8-flags=${LEAN_HEAP},${CACHED_WHOLE}`;

/** Who owns the file at a launcher's path. An edited launcher is the person's. */
export type Owner = "nobody" | "us" | "a vanished install" | "another install" | "someone else";

export function defaultBinDirectory(): string {
  return join(userDirectory(), ".local", "bin");
}

/** The folders of PATH, in order. */
export function searchPath(): string[] {
  return (Deno.env.get("PATH") ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
}

export function launcherPath(binDirectory: string): string {
  return join(binDirectory, "compound");
}

/** Where an install's launcher goes, and how a shell finds it. */
export interface Launcher {
  path: string;
  /** The owner of the bin directory's `compound`, if the launcher goes in `app/` because of it. */
  displacedBy?: Owner;
  /** The shell word that runs it: `compound` if PATH leads there, else its path. */
  word: string;
  /** The other program that PATH gives for `compound`, if there is one. */
  shadowedBy?: string;
}

/** `folders` are those of PATH, and `user` is what a shell expands `~` to. */
export function chooseLauncher(
  home: Home,
  binDirectory: string,
  folders: readonly string[],
  user?: string,
): Launcher {
  const owner = ownerOf(launcherPath(binDirectory), home);
  const displacedBy = owner === "nobody" || isOursToChange(owner) ? undefined : owner;
  const path = launcherPath(displacedBy ? home.app : binDirectory);
  // PATH is judged as it will be afterwards: with this launcher, and without our earlier ones.
  const first = folders.map(launcherPath).find((other) =>
    isSamePlace(other, path) ||
    (isProgram(other) && !isOursToChange(unlessSystemError(() => ownerOf(other, home))))
  );
  if (first && isSamePlace(first, path)) return { path, displacedBy, word: "compound" };
  return { path, displacedBy, word: wordFor(path, user), shadowedBy: first };
}

/** Off PATH, `compound` counts too for when it gets there, unless it names another program. */
export function wordsFor({ word, shadowedBy, displacedBy }: Launcher): string[] {
  return [...new Set([...shadowedBy || displacedBy ? [] : ["compound"], word])];
}

/** A path in the person's home folder starts with `~`, and so is the same on their other machines. */
function wordFor(path: string, user?: string): string {
  const inHome = user && relativeTo(user, path);
  return inHome && shellWord(inHome) === inHome ? `~/${inHome}` : shellWord(path);
}

export function isSamePlace(one: string, other: string): boolean {
  return unlessSystemError(() => followLinks(one) === followLinks(other)) ?? false;
}

function isProgram(path: string): boolean {
  const info = unlessSystemError(() => Deno.statSync(path));
  return info?.isFile === true && (Deno.build.os === "windows" || (info.mode! & 0o111) !== 0);
}

export function ownerOf(path: string, home: Home): Owner {
  const entry = entryAt(path);
  if (!entry) return "nobody";
  if (!entry.isFile || entry.size > LARGEST_LAUNCHER) return "someone else";
  const { script, checksum, host } = WITH_CHECKSUM.exec(Deno.readTextFileSync(path))?.groups ?? {};
  if (!script || !host || checksum !== launcherChecksum(script, host)) return "someone else";
  const its = homeIn(JSON.parse(host));
  if (followLinks(its.app) === followLinks(home.app)) return "us";
  return entryAt(its.app) ? "another install" : "a vanished install";
}

/** A vanished install's launcher starts nothing. It is what remains when a host directory moves. */
export function isOursToChange(owner: Owner | undefined): boolean {
  return owner === "us" || owner === "a vanished install";
}

/** Writes the launcher, unless it is right already. The caller has checked who owns the path. */
export function placeLauncher(path: string, home: Home, release: Release): Step[] {
  return placeFile(path, launcherText(home, release), "the launcher", 0o755);
}

export function removeLauncher(path: string): Step {
  return {
    change: { action: "remove", path, what: "the launcher" },
    apply: () => removeIfThere(path),
  };
}

function launcherText(home: Home, release: Release): string {
  const chunks = chunksAtStart("cli.js", (name) => release.files[name]);
  const script = `#!/bin/sh
host=${shellWord(home.host)}
app=${shellWord(join(home.app, releaseName(release)))}
${stopWithout(["deno", "cli.js", ...chunks], REINSTALL)}
# The usual directory stays unnamed: naming it would move Claude Code's own .claude.json.
[ "$host" = "\${HOME-}/.claude" ] || export CLAUDE_CONFIG_DIR="\${CLAUDE_CONFIG_DIR:-$host}"
# Deno cannot start in a folder that has been deleted.
[ . -ef "$PWD" ] || cd /
export DENO_NO_UPDATE_CHECK=1 NODE_OPTIONS=
exec "$app/deno" run ${CLI_FLAGS} "$app/cli.js" "$@"
`;
  const host = JSON.stringify(home.host);
  return `${script}# compound launcher ${launcherChecksum(script, host)} for ${host}\n`;
}

function launcherChecksum(script: string, host: string): string {
  return digest(script + host).slice(0, 16);
}
