/** Building the bundles from source: a checkout's, or that of a version on the registry. */

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { outputTail, runChild } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { scratchFolder } from "../../base/files/scratch.ts";
import { lastSegment } from "../../base/paths.ts";
import { WHOLE_SESSION } from "../../host/wiring.ts";
import { chunksAtStart, lateImports, withLateImports } from "./chunks.ts";

/** Each bundle, and the entry point that it is built from. */
export const BUNDLES = {
  "call.js": "hooks/call.ts",
  "session.js": "hooks/session.ts",
  "review.js": "hooks/review.ts",
  "gates.js": "hooks/gates.ts",
  "statusline.js": "statusline/main.ts",
  "cli.js": "cli/main.ts",
  "scan_worker.js": "lib/learn/scan/scan_worker.ts",
  "replay_worker.js": "lib/session/replay/replay_worker.ts",
} as const;

const FLAGS = [
  "--quiet",
  "--minify",
  // What is imported on demand goes in files of its own, and costs nothing until it is needed.
  "--code-splitting",
  // A library's build for Node brings `node:module` along, which doubles a hook's start-up.
  "--platform=browser",
];

/** For any run of Deno that may have to download something. */
export const DOWNLOAD_TIMEOUT_MS = 600_000;

/** For any run of Deno whose output is read. */
export const PLAIN_DENO = { NO_COLOR: "1", NODE_OPTIONS: "", DENO_NO_UPDATE_CHECK: "1" };

/** The texts of files, by their names. */
type Files = Record<string, string>;

const WITHOUT_CONFIG = ["--no-config", "--no-lock"];

/** The text of each bundle, by its file name. `root` is the URL of the source's top folder. */
export async function bundleSource(root: URL): Promise<Files> {
  let bundles: Files = {};
  // One at a time, because the first may have to download the bundler.
  for (const [name, entry] of Object.entries(BUNDLES)) {
    // A registry spells out every import, and Deno checks each file against the version's checksums.
    let made = root.protocol === "file:"
      ? await bundle(name, entry, ["--config", "deno.json", "--frozen"], fileURLToPath(root))
      : await bundle(name, new URL(entry, root).href, WITHOUT_CONFIG);
    if (/^(?:hooks|statusline)\//.test(entry)) made = await forShortRuns(name, made);
    if (name === "session.js") {
      made[WHOLE_SESSION] = made[name]!;
      made[name] = lateImports(made[name]!);
    }
    if (name === "cli.js") made = withLateImports(await withOneChunkAtStart(name, made));
    // A hook may not read its own folder, so a chunk that it shares has to stay as it was made.
    bundles = { ...made, ...bundles };
  }
  return Object.fromEntries(Object.entries(bundles).sort(([a], [b]) => a < b ? -1 : 1));
}

/** Runs the bundler. What it makes of `source` itself is called `name`. */
async function bundle(
  name: string,
  source: string,
  config: string[],
  cwd?: string,
): Promise<Files> {
  using output = scratchFolder();
  const ended = await runChild(
    `Bundling ${source}`,
    [Deno.execPath(), "bundle", ...FLAGS, ...config, "--outdir", output.path, source],
    { cwd, env: PLAIN_DENO, timeoutMs: DOWNLOAD_TIMEOUT_MS },
  );
  if (ended.code !== 0) {
    throw new UserError(
      `Could not bundle ${source}${outputTail(ended)}`,
      "Nothing was changed. The first install downloads a bundler from npm: check the network",
    );
  }
  const entry = lastSegment(source).replace(/ts$/, "js");
  return Object.fromEntries([...Deno.readDirSync(output.path)].map(({ name: file }) => [
    file === entry ? name : file,
    Deno.readTextFileSync(join(output.path, file)),
  ]));
}

async function forShortRuns(name: string, made: Files): Promise<Files> {
  const files = Object.entries(await withOneChunkAtStart(name, made));
  return Object.fromEntries(files.map(([file, code]) => [file, inAscii(code)]));
}

/**
 * The bundler makes a chunk for each set of parts that share some code, and each file costs a run
 * a fifth of a millisecond. Once every part imports all that is loaded at the start, that is one set.
 */
async function withOneChunkAtStart(name: string, made: Files): Promise<Files> {
  const atStart = chunksAtStart(name, (file) => made[file]);
  if (atStart.length < 2) return made;
  using input = scratchFolder();
  const imports = atStart.map((chunk) => `import"./${chunk}";`).join("");
  for (const [file, code] of Object.entries(made)) {
    Deno.writeTextFileSync(join(input.path, file), atStart.includes(file) ? code : imports + code);
  }
  return await bundle(name, name, WITHOUT_CONFIG, input.path);
}

/**
 * One character past ASCII costs a hook a millisecond, as V8 then widens the whole file. The bundler
 * leaves them only in regular expressions and their raw sources, where an escape means the same.
 */
function inAscii(code: string): string {
  return code.replace(
    /[\x80-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
