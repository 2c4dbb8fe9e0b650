/**
 * Running a host or a validator. Unlike `runChild`, this passes on almost no environment, keeps
 * what a stopped program printed, and also ends the processes that left its group.
 */

import { type Ended, GRACE_MS, IS_WINDOWS, sendSignal } from "../../../base/child.ts";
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
  return async ([program, ...args], { env, input = "" } = {}) => {
    stop.throwIfAborted();
    const mark = crypto.randomUUID();
    const child = new Deno.Command(program, {
      args,
      cwd,
      clearEnv: true,
      env: {
        ...variablesLike(ESSENTIAL),
        ...IS_WINDOWS ? { TEMP: temporary, TMP: temporary } : { TMPDIR: temporary },
        ...env,
        COMPOUND_DISABLE: "1",
        [MARK]: mark,
      },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
      detached: !IS_WINDOWS,
    }).spawn();
    // A program that ends without reading its input is judged by what it printed.
    new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
    const giveUp = new AbortController();
    const output = Promise.all([textOf(child.stdout, giveUp), textOf(child.stderr, giveUp)]);

    const code = await exitOf(child, stop);
    sendSignal(-child.pid, "SIGKILL");
    killMarked(mark);
    // A process that escaped even that may hold the pipes open for ever.
    const patience = setTimeout(() => giveUp.abort(), GRACE_MS);
    const [stdout, stderr] = await output.finally(() => clearTimeout(patience));
    return { code, stdout, stderr };
  };
}

async function exitOf(child: Deno.ChildProcess, stop: AbortSignal): Promise<number> {
  using cleanUp = new DisposableStack();
  const interrupt = (): void => {
    sendSignal(-child.pid, "SIGINT");
    cleanUp.adopt(setTimeout(() => sendSignal(-child.pid, "SIGKILL"), GRACE_MS), clearTimeout);
  };
  stop.addEventListener("abort", interrupt);
  cleanUp.defer(() => stop.removeEventListener("abort", interrupt));
  return (await child.status).code;
}

/** Past the limit the start is dropped, since a host's report comes last. */
async function textOf(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  { signal }: AbortController,
): Promise<string> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const keep = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      chunks.push(chunk);
      for (size += chunk.length; size > LIMITS.streamBytes;) size -= chunks.shift()!.length;
    },
  });
  await stream.pipeTo(keep, { signal }).catch(() => {});
  return await new Blob(chunks).text();
}
