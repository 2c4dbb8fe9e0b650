/** Turning bundles into programs with `deno compile`. None is kept before it has answered. */

import { basename, dirname, join } from "node:path";
import { outputTail, runChild } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { temporaryPath } from "../../base/files/atomic_write.ts";
import { BUNDLE_FLAGS } from "../../host/hook_command.ts";
import {
  bundleOf,
  compiledName,
  type HookName,
  permissionsOf,
  PROBE,
  probeAnswer,
  shellWord,
} from "../../host/wiring.ts";
import { DOWNLOAD_TIMEOUT_MS, PLAIN_DENO } from "./bundle.ts";
import { expectAnswer } from "./probe.ts";

/** A program to build, and the way to see that it works. */
export interface Program {
  /** The name of the output file. */
  name: string;
  bundle: string;
  flags: readonly string[];
  trial: { argument?: string; input?: string; answer: string };
}

/** The file name of a program on this system. */
export function programName(name: string): string {
  return Deno.build.os === "windows" ? `${name}.exe` : name;
}

/** A hook, with the very permissions that its bundle would be run with. */
export function hookProgram(hook: HookName, version: string, stateOnly = false): Program {
  return {
    name: programName(compiledName(hook, { stateOnly })),
    bundle: bundleOf(hook, { compile: true }),
    flags: permissionsOf(hook, { stateOnly }),
    trial: { input: PROBE, answer: probeAnswer(version) },
  };
}

/** Builds a program in the folder that holds its bundle. */
export async function compile(program: Program, folder: string): Promise<void> {
  const scratch = temporaryPath(folder);
  Deno.mkdirSync(scratch);
  try {
    const output = join(scratch, program.name);
    await build(program, folder, output);
    await tryOut(program, output);
    Deno.renameSync(output, join(folder, program.name));
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

async function build({ bundle, flags }: Program, folder: string, output: string): Promise<void> {
  const args = ["--quiet", "--no-check", ...BUNDLE_FLAGS.split(" "), ...flags, "--output", output];
  const ended = await runChild(
    `Compiling ${bundle}`,
    [Deno.execPath(), "compile", ...args, bundle],
    { cwd: folder, env: PLAIN_DENO, timeoutMs: DOWNLOAD_TIMEOUT_MS },
  );
  if (ended.code === 0) return;
  throw new UserError(
    `Deno could not compile ${bundle}${outputTail(ended)}`,
    "Deno has to download a runtime to compile. Check the network, or install with --no-compile",
    1,
  );
}

/** `deno compile` exits 0 even when its runtime is a plain Deno, which then ignores the program. */
async function tryOut({ bundle, trial }: Program, output: string): Promise<void> {
  const start = `DENO_DIR=. NODE_OPTIONS= exec ./${basename(output)} ${trial.argument ?? ""}`;
  await expectAnswer({
    ...trial,
    subject: `The program compiled from ${bundle}`,
    command: `cd ${shellWord(dirname(output))} && ${start}`,
    advice: "If DENORT_BIN is set, it must name a real denort. Or install with --no-compile",
  });
}
