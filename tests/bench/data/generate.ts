/** `generate.ts FOLDER SCALE PART...` writes the parts of the bench's data that are missing. */

import { existsSync, rmSync } from "node:fs";
import { clearedEnvironment } from "../../support/environment.ts";
import { outputOf, run } from "../../support/process.ts";
import { dataIn, LONG_SESSION, type Part, sizesAt } from "./folder.ts";
import { writeHistory, writeLongSession } from "./history.ts";
import { Random } from "./random.ts";
import { writeStore } from "./store.ts";

const [folder, scale, ...wanted] = Deno.args;
if (!folder) throw new Error("Usage: generate.ts FOLDER SCALE PART...");
const { checkouts, ...paths } = dataIn(folder, Number(scale));
const sizes = sizesAt(Number(scale));

const WRITERS: Record<Part, (path: string) => void> = {
  store: (path) => writeStore(new Random(10), path, { ...sizes, checkouts }),
  history: (path) => writeHistory(new Random(11), path, { bytes: sizes.history, checkouts }),
  session: (path) =>
    writeLongSession(new Random(12), path, {
      bytes: sizes.session,
      cwd: checkouts[0]!,
      session: LONG_SESSION,
    }),
};

const env = clearedEnvironment(folder, folder);
for (const checkout of checkouts.filter((path) => !existsSync(path))) {
  outputOf(await run("git", ["init", checkout], { env }), "git init");
}

for (const part of wanted as Part[]) {
  if (existsSync(paths[part])) continue;
  // deno-lint-ignore no-console
  console.error(`Generating the ${part}…`);
  // An interrupted run must not leave something that looks complete.
  const partial = `${paths[part]}.partial`;
  rmSync(partial, { recursive: true, force: true });
  WRITERS[part](partial);
  Deno.renameSync(partial, paths[part]);
}
