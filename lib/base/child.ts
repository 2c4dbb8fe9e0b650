/** Running another program so that nothing of it outlives a timeout or an interrupt. */

import { UserError } from "./errors.ts";
import { oneLine, shorten } from "./text.ts";

export interface ChildOptions {
  /** Without a limit it may take as long as it likes, as when it waits for a person. */
  timeoutMs?: number;
  cwd?: string;
  /** Laid over this process's environment. */
  env?: Record<string, string>;
  input?: string;
  /** Give it this process's own streams. Nothing is captured then. */
  attached?: boolean;
}

export interface Ended {
  code: number;
  stdout: string;
  stderr: string;
}

/** The exit code of a command that was interrupted while it waited for a child. */
export const INTERRUPTED = 130;

export const IS_WINDOWS = Deno.build.os === "windows";
const INTERRUPTS: Deno.Signal[] = IS_WINDOWS ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP"];

/** The time that a child has to stop its own children, undo its work and say its last. */
export const GRACE_MS = 3_000;

/** Runs a program in a process group of its own. `what` names it if it has to be stopped. */
export async function runChild(
  what: string,
  [program, ...args]: readonly [string, ...string[]],
  { timeoutMs, cwd, env, input = "", attached = false }: ChildOptions,
): Promise<Ended> {
  using cleanUp = new DisposableStack();
  let stopped: UserError | undefined;
  const stop = (reason: UserError): void => {
    if (stopped) return;
    stopped = reason;
    sendSignal(-child.pid, "SIGTERM");
    cleanUp.adopt(setTimeout(() => sendSignal(-child.pid, "SIGKILL"), GRACE_MS), clearTimeout);
    cleanUp.defer(() => sendSignal(-child.pid, "SIGKILL"));
  };

  // Outside our group, the child does not hear the terminal's Ctrl-C.
  cleanUp.use(
    onInterrupt(() => stop(new UserError(`${what} was interrupted`, "Try again", INTERRUPTED))),
  );
  if (timeoutMs !== undefined) {
    const late = new UserError(`${what} did not end within ${timeoutMs / 1000} s`, "Try again", 1);
    cleanUp.adopt(setTimeout(() => stop(late), timeoutMs), clearTimeout);
  }

  const stream = attached ? "inherit" : "piped";
  const streams = { stdin: stream, stdout: stream, stderr: stream } as const;
  const child = new Deno.Command(program, { args, cwd, env, ...streams, detached: !IS_WINDOWS })
    .spawn();
  const ended = attached
    ? { ...await child.status, stdout: "", stderr: "" }
    : await talk(child, input);
  if (stopped) throw stopped;
  return ended;
}

/** Until it is disposed, Ctrl-C and its like call `listener` instead of ending this process. */
export function onInterrupt(listener: () => void): Disposable {
  for (const name of INTERRUPTS) Deno.addSignalListener(name, listener);
  return {
    [Symbol.dispose]: () => INTERRUPTS.forEach((name) => Deno.removeSignalListener(name, listener)),
  };
}

/** What a program printed, as the end of a sentence about its failure. */
export function outputTail({ stdout, stderr }: Ended): string {
  const printed = shorten(oneLine(stderr + stdout), 400);
  return printed && `: ${printed}`;
}

async function talk(child: Deno.ChildProcess, input: string): Promise<Ended> {
  // A program that ends without reading its input is judged by what it printed.
  const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Signals a process, or with a negative number its group. */
export function sendSignal(pid: number, signal: Deno.Signal): void {
  try {
    if (!IS_WINDOWS) return Deno.kill(pid, signal);
    new Deno.Command("taskkill", { args: ["/T", "/F", "/PID", `${Math.abs(pid)}`] }).outputSync();
  } catch (error) {
    // It is gone already. macOS says "permission denied" of a group with only zombies left.
    const { NotFound, PermissionDenied } = Deno.errors;
    if (!(error instanceof NotFound || error instanceof PermissionDenied)) throw error;
  }
}
