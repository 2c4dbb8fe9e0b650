/** `deno task compile [DIR]`: the CLI and the hooks as programs that need no Deno. */

import { HOOK_NAMES } from "../lib/host/wiring.ts";
import { isChunk } from "../lib/setup/install/chunks.ts";
import { compile, hookProgram, type Program, programName } from "../lib/setup/install/compile.ts";
import { buildTask } from "./build_task.ts";

const TASK = { name: "compile", product: "the compiled CLI and hooks" };

await buildTask(TASK, async ({ version, files }, folder) => {
  // Deno cannot find these by itself: the CLI computes their names.
  const included = ["scan_worker.js", "replay_worker.js", ...Object.keys(files).filter(isChunk)];
  const cli: Program = {
    name: programName("compound"),
    bundle: "cli.js",
    flags: ["-A", ...included.flatMap((name) => ["--include", name])],
    trial: { argument: "--version", answer: version },
  };
  const programs = [...HOOK_NAMES.map((hook) => hookProgram(hook, version)), cli];
  for (const program of programs) await compile(program, folder);
  return programs.map(({ name }) => name);
});
