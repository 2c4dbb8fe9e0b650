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

interface GroupOptions extends Omit<ChildOptions, "timeoutMs"> {
  clearEnv?: boolean;
  stop: AbortSignal;
  stopWith: Deno.Signal;
  /** Ends what the program left running. */
  onExit?(pid: number): void;
  maxBytes?: number;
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

/** The time that a child has to stop its own children, undo its work and finish its output. */
const GRACE_MS = 3_000;

/** Runs a program until it ends or is stopped. `what` names it in the error if it is stopped. */
export async function runChild(
  what: string,
  command: readonly [string, ...string[]],
  { timeoutMs, ...options }: ChildOptions,
): Promise<Ended> {
  using cleanUp = new DisposableStack();
  const stop = new AbortController();
  const interrupted = new UserError(`${what} was interrupted`, "Try again", INTERRUPTED);
  // Outside our group, the child does not hear the terminal's Ctrl-C.
  cleanUp.use(onInterrupt(() => stop.abort(interrupted)));
  if (timeoutMs !== undefined) {
    const late = new UserError(`${what} did not end within ${timeoutMs / 1000} s`, "Try again", 1);
    cleanUp.adopt(setTimeout(() => stop.abort(late), timeoutMs), clearTimeout);
  }
  const ended = await runInGroup(command, { ...options, stop: stop.signal, stopWith: "SIGTERM" });
  stop.signal.throwIfAborted();
  return ended;
}

/** Runs a program in a process group of its own. What it printed is returned even if it is stopped. */
export async function runInGroup(
  [program, ...args]: readonly [string, ...string[]],
  { input = "", attached, stop, stopWith, onExit, maxBytes, ...options }: GroupOptions,
): Promise<Ended> {
  using cleanUp = new DisposableStack();
  const afterGrace = (action: () => void): unknown =>
    cleanUp.adopt(setTimeout(action, GRACE_MS), clearTimeout);
  const stream = attached ? "inherit" : "piped";
  const streams = { stdin: stream, stdout: stream, stderr: stream } as const;
  const child = new Deno.Command(program, { args, ...options, ...streams, detached: !IS_WINDOWS })
    .spawn();
  const kill = (): void => sendSignal(-child.pid, "SIGKILL");
  const interrupt = (): void => {
    sendSignal(-child.pid, stopWith);
    afterGrace(kill);
    cleanUp.defer(kill);
  };
  stop.addEventListener("abort", interrupt);
  cleanUp.defer(() => stop.removeEventListener("abort", interrupt));
  if (attached) return { code: (await child.status).code, stdout: "", stderr: "" };

  // A program that ends without reading its input is judged by what it printed.
  new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const giveUp = new AbortController();
  const output = [child.stdout, child.stderr].map((pipe) => readTail(pipe, giveUp, maxBytes));
  const { code } = await child.status;
  onExit?.(child.pid);
  // A process that escaped `onExit` may hold the pipes open for ever.
  if (onExit) afterGrace(() => giveUp.abort());
  return { code, stdout: await output[0]!, stderr: await output[1]! };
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

/** Past the limit the start is dropped, since a program's report comes last. */
async function readTail(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  { signal }: AbortController,
  maxBytes = Infinity,
): Promise<string> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const keep = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      chunks.push(chunk);
      for (size += chunk.length; size > maxBytes;) size -= chunks.shift()!.length;
    },
  });
  await stream.pipeTo(keep, { signal }).catch(() => {});
  return await new Blob(chunks).text();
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
