/** Running what was installed the way that it will be run, to see it answer. */

import { UserError } from "../errors.ts";
import {
  HOOK_NAMES,
  hookCommand,
  type HookSetup,
  PROBE,
  probeAnswer,
  shellWord,
} from "../host/wiring.ts";
import { oneLine, shorten } from "../text.ts";
import type { Step } from "./step.ts";

const SHELL = Deno.build.os === "windows" ? "bash" : "/bin/sh";
const PATIENCE_MS = 30_000;

export interface ProbeOptions {
  /** The version that everything must answer with. */
  version: string;
  launcher?: string;
  /** Use a throwaway code cache. Deno rewrites its own at every start, even if nothing is new. */
  spareCache: boolean;
}

/** A step that fails unless each hook's command, and the launcher, answers. */
export function probeInstall(setup: HookSetup, options: ProbeOptions): Step {
  const { version, launcher, spareCache } = options;
  return {
    async apply(): Promise<void> {
      const cache = spareCache ? Deno.makeTempDirSync({ prefix: "compound-" }) : undefined;
      try {
        for (const hook of HOOK_NAMES) {
          const command = hookCommand(hook, { ...setup, cache });
          await expectAnswer(`The ${hook} hook`, command, PROBE, probeAnswer(version));
        }
      } finally {
        if (cache) Deno.removeSync(cache, { recursive: true });
      }
      if (!launcher) return;
      await expectAnswer(launcher, `exec ${shellWord(launcher)} --version`, "", version);
    },
  };
}

async function expectAnswer(
  subject: string,
  command: string,
  input: string,
  answer: string,
): Promise<void> {
  const child = new Deno.Command(SHELL, {
    args: ["-c", command],
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
    env: { NO_COLOR: "1" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).spawn();
  // A command that ends without reading its input is judged by what it printed.
  await new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  if (code === 0 && decoder.decode(stdout).trim() === answer) return;
  const printed = shorten(oneLine(decoder.decode(stderr) + decoder.decode(stdout)), 400);
  throw new UserError(
    `${subject} did not answer when it was tried (exit ${code})${printed && `: ${printed}`}`,
    "Check that the disk is not mounted noexec, and that the checkout is sound",
    1,
  );
}
