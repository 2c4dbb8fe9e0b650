/** This checkout's bundles, built once for all test files, and again only when the source changes. */

import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../../lib/base/files/digest.ts";
import { namesIn } from "../../lib/base/files/entries.ts";
import { DAY_MS } from "../../lib/base/limits.ts";
import { VERSION } from "../../lib/base/version.ts";
import { readRelease, type Release, runningRelease } from "../../lib/setup/install/release.ts";
import { inCheckout } from "./checkout.ts";
import { DENO_DIR } from "./environment.ts";

/** The folders and files of a checkout that a release is made from. */
export const SOURCE = {
  folders: ["agents", "cli", "extras", "hooks", "lib", "skills", "statusline"],
  files: ["mod.ts", "install.ts", "deno.json", "deno.lock"],
};

const BUILDS = join(DENO_DIR, "compound-test-builds");

let built: Promise<string> | undefined;

/** The path of the CLI's bundle, with the rest of the release beside it. Tests only read it. */
export function prebuilt(): Promise<string> {
  return built ??= buildOnce().then((folder) => join(folder, "cli.js"));
}

/** The same release, as data. */
export async function builtRelease(): Promise<Release> {
  return { version: VERSION, files: readRelease(dirname(await prebuilt()), []) };
}

async function buildOnce(): Promise<string> {
  const folder = join(BUILDS, sourceDigest());
  if (existsSync(folder)) return folder;
  Deno.mkdirSync(BUILDS, { recursive: true });
  using turn = await Deno.open(`${BUILDS}.lock`, { create: true, write: true });
  await turn.lock(true);
  if (existsSync(folder)) return folder;

  removeOldBuilds();
  const { files } = await runningRelease();
  const unfinished = Deno.makeTempDirSync({ dir: BUILDS });
  for (const [name, text] of Object.entries(files)) {
    Deno.writeTextFileSync(join(unfinished, name), text);
  }
  Deno.renameSync(unfinished, folder);
  return folder;
}

function sourceDigest(): string {
  const inFolders = globSync(`{${SOURCE.folders}}/**/*.*`, { cwd: inCheckout("") });
  const sums = [...SOURCE.files, ...inFolders.sort()]
    .map((path) => `${path} ${digest(Deno.readFileSync(inCheckout(path)))}`);
  return digest([Deno.version.deno, ...sums].join("\n")).slice(0, 16);
}

/** A recent one may be another checkout's, and in use. */
function removeOldBuilds(): void {
  for (const path of namesIn(BUILDS).map((name) => join(BUILDS, name))) {
    const age = Date.now() - Deno.statSync(path).mtime!.getTime();
    if (age > DAY_MS) Deno.removeSync(path, { recursive: true });
  }
}
