/** `deno task compile [DIR]`: the CLI and the hooks as programs that need no Deno. */

import { HOOK_NAMES } from "../lib/host/wiring.ts";
import { compile, hookProgram, type Program, programName } from "../lib/install/compile.ts";
import { buildTask } from "./build_task.ts";

await buildTask(async ({ version }, folder) => {
  const cli: Program = {
    name: programName("compound"),
    bundle: "cli.js",
    flags: ["-A", "--include", "scan_worker.js"],
    trial: { argument: "--version", answer: version },
  };
  const programs = [...HOOK_NAMES.map((hook) => hookProgram(hook, version)), cli];
  for (const program of programs) await compile(program, folder);
  return programs.map(({ name }) => name);
});
