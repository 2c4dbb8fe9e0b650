/** Running what was installed the way that it will be run, to see it answer. */

import { join } from "node:path";
import { outputTail, runChild } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { scratchFolder } from "../../base/files/scratch.ts";
import type { Home } from "../../base/home.ts";
import { CACHE_FOLDER, CACHE_VARIABLE, hookScript } from "../../host/hook_command.ts";
import { STATUS_LINE_CACHE, statusLineScript } from "../../host/status_line_script.ts";
import { type HookSetup, PROBE, probeAnswer, shellWord, wiringOf } from "../../host/wiring.ts";
import { compactCodeCache } from "./code_cache.ts";
import { shell } from "./shell.ts";
import type { Step } from "./step.ts";

const TIMEOUT_MS = 30_000;
const ADVICE = "Check that the disk is not mounted noexec, and that the source is sound";

/** A shell line, and what it has to print when it is given some input. */
export interface Trial {
  subject: string;
  command: string;
  input?: string;
  answer: string;
  /** The next step, if it does not. */
  advice?: string;
}

export interface ProbeOptions {
  /** The version that everything must answer with. */
  version: string;
  launcher: string;
  statusLine: boolean;
  /** Use a throwaway code cache. Deno rewrites its own at every start, even if nothing is new. */
  spareCache: boolean;
}

/** A step that fails unless each hook, the status line and the launcher answer. It places no script. */
export function probeInstall(home: Home, setup: HookSetup, options: ProbeOptions): Step {
  const { version, launcher, statusLine, spareCache } = options;
  return {
    async apply(): Promise<void> {
      using spare = spareCache ? scratchFolder() : undefined;
      const host = shellWord(home.host);
      const cache = `${CACHE_VARIABLE}=${shellWord(spare?.path ?? "")}`;
      const hooks = wiringOf(setup).flatMap((wire) => "prompt" in wire ? [] : wire.hook);
      for (const hook of new Set(hooks)) {
        await expectAnswer({
          subject: `The ${hook} hook`,
          command: `${cache} h=${hook} d=${host}\n${hookScript(setup)}`,
          input: PROBE,
          answer: probeAnswer(version),
          advice: setup.compile ? `${ADVICE}, or install with --no-compile` : ADVICE,
        });
      }
      if (statusLine) {
        await expectAnswer({
          subject: "The status line",
          // With nothing to wrap, so that an install never runs the person's own line.
          command: `${cache} _d=${host}\n${statusLineScript(setup.release)}`,
          input: PROBE,
          answer: probeAnswer(version),
          advice: `${ADVICE}, or install with --no-statusline`,
        });
      }
      for (const part of spare ? [] : ["", STATUS_LINE_CACHE]) {
        compactCodeCache(join(home.app, CACHE_FOLDER, part));
      }
      const command = `exec ${shellWord(launcher)} --version`;
      await expectAnswer({ subject: launcher, command, answer: version });
    },
  };
}

export async function expectAnswer(trial: Trial): Promise<void> {
  const { subject, command, input, answer, advice = ADVICE } = trial;
  const options = { input, env: { NO_COLOR: "1" }, timeoutMs: TIMEOUT_MS };
  const ended = await runChild(subject, [shell(), "-c", command], options);
  if (ended.code === 0 && ended.stdout.trim() === answer) return;
  const cause = `${subject} did not answer when it was tried (exit ${ended.code})`;
  throw new UserError(cause + outputTail(ended), advice, 1);
}
