/** Running a host or a validator with almost no environment, and ending all that it started. */

import { type Ended, IS_WINDOWS, runInGroup, sendSignal } from "../../../base/child.ts";
import { namesIn, unlessSystemError } from "../../../base/files/entries.ts";
import { LIMITS } from "./limits.ts";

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

/**
 * A host starts each command in a session of its own, so its process group does not reach them.
 * They do inherit its environment, and so are found by this variable.
 */
const MARK = "COMPOUND_ATTEMPT";
/** A process may start another while it is being found. */
const ROUNDS = 5;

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

function killMarked(mark: string): void {
  for (let round = 0; round < ROUNDS; round++) {
    const pids = processesWith(`${MARK}=${mark}`);
    if (pids.length === 0) return;
    for (const pid of pids) sendSignal(pid, "SIGKILL");
  }
}

function processesWith(variable: string): number[] {
  if (Deno.build.os === "linux") {
    return namesIn("/proc").map(Number).filter((pid) =>
      pid > 0 &&
      unlessSystemError(() => Deno.readTextFileSync(`/proc/${pid}/environ`))?.includes(variable)
    );
  }
  if (Deno.build.os !== "darwin") return [];
  const { stdout } = new Deno.Command("/bin/ps", { args: ["-xEww", "-o", "pid=,command="] })
    .outputSync();
  return new TextDecoder().decode(stdout).split("\n")
    .filter((line) => line.includes(variable)).map((line) => parseInt(line))
    .filter((pid) => pid > 0);
}
