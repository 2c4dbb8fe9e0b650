/** What the build tasks share: a folder of fresh bundles to work in, and one for the results. */

import { join, resolve } from "node:path";
import { defineCommand } from "../cli/base/command.ts";
import { print } from "../cli/base/terminal.ts";
import { runTask } from "../cli/run.ts";
import { temporaryPath } from "../lib/base/files/atomic_write.ts";
import { missingFolders, removeIfEmpty, requireWritableFolder } from "../lib/base/files/folders.ts";
import { type Release, runningRelease } from "../lib/setup/install/release.ts";

/** Makes files in `folder`, where the release's own lie, and returns their names. */
type Build = (release: Release, folder: string) => string[] | Promise<string[]>;

export interface Task {
  name: string;
  /** What it makes, for its help. */
  product: string;
  /** Refuses an output folder, before the time is spent on bundling. */
  checkOutput?(output: string): void;
}

/** Runs a build, and moves its files to the folder on the command line, else to `dist`. */
export function buildTask({ name, product, checkOutput }: Task, build: Build): Promise<void> {
  const command = defineCommand({
    summary: `Write ${product} to DIR, by default dist`,
    args: ["[DIR]"],
    flags: {},
    examples: [`deno task ${name}`],
    async run(_flags, folder = "dist"): Promise<void> {
      const output = resolve(folder);
      checkOutput?.(output);
      for (const path of await buildInto(output, build)) print(path);
    },
  });
  return runTask(name, command);
}

async function buildInto(output: string, build: Build): Promise<string[]> {
  requireWritableFolder(output);
  const release = await runningRelease();
  using cleanUp = new DisposableStack();
  for (const folder of missingFolders(output)) cleanUp.adopt(folder, removeIfEmpty);
  const folder = temporaryPath(output);
  Deno.mkdirSync(folder, { recursive: true });
  cleanUp.defer(() => Deno.removeSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(release.files)) {
    Deno.writeTextFileSync(join(folder, name), text);
  }
  const names = await build(release, folder);
  for (const name of names) Deno.renameSync(join(folder, name), join(output, name));
  return names.map((name) => join(output, name));
}
