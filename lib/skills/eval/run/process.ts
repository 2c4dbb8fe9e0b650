/** Running a host or a validator with almost no environment, and ending all that it started. */

import { type Ended, IS_WINDOWS, runInGroup, sendSignal } from "../../../base/child.ts";
import { LIMITS } from "./limits.ts";
import { killMarked, MARK } from "./strays.ts";

/** Runs a program to its end. `env` is laid over the minimal environment. */
export type RunProgram = (
  command: readonly [string, ...string[]],
  options?: { env?: Record<string, string>; input?: string },
) => Promise<Ended>;

export interface ProcessLimits {
  cwd: string;
  /** The program's folder for temporary files. */
  temporary: string;
  stop: AbortSignal;
}

/** What any program needs in order to start, and to find the person's sign-in. */
const ESSENTIAL =
  /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LC_\w+|TZ|XDG_\w+|DBUS_SESSION_BUS_ADDRESS|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|COMSPEC|USERPROFILE|(LOCAL)?APPDATA|PROGRAMFILES)$/i;

/** The variables of this process whose names match. */
export function variablesLike(pattern: RegExp): Record<string, string> {
  const all = Object.entries(Deno.env.toObject());
  return Object.fromEntries(all.filter(([name]) => pattern.test(name)));
}

export function starter({ cwd, temporary, stop }: ProcessLimits): RunProgram {
  return async (command, { env, input } = {}) => {
    stop.throwIfAborted();
    const mark = crypto.randomUUID();
    return await runInGroup(command, {
      cwd,
      input,
      clearEnv: true,
      env: {
        ...variablesLike(ESSENTIAL),
        ...IS_WINDOWS ? { TEMP: temporary, TMP: temporary } : { TMPDIR: temporary },
        ...env,
        COMPOUND_DISABLE: "1",
        [MARK]: mark,
      },
      stop,
      stopWith: "SIGINT",
      maxBytes: LIMITS.streamBytes,
      onExit(pid) {
        sendSignal(-pid, "SIGKILL");
        killMarked(mark);
      },
    });
  };
}
