/** How a program ended, and what it printed. */
export interface Finished {
  code: number;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  /** Nothing is inherited. A variable whose value is `undefined` is left out. */
  env?: Record<string, string | undefined>;
  stdin?: string | Uint8Array;
  /** Sends SIGTERM when aborted. */
  signal?: AbortSignal;
}

/** Runs a program to its end, with no environment but the one given. */
export async function run(
  program: string,
  args: readonly string[],
  { cwd, env = {}, stdin, signal }: RunOptions = {},
): Promise<Finished> {
  const child = new Deno.Command(program, {
    args: [...args],
    cwd,
    clearEnv: true,
    env: withoutUnset(env),
    stdin: stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
    signal,
  }).spawn();
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    stdin === undefined ? undefined : feed(child.stdin, stdin),
  ]);
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** What a program printed, or an error that shows all of its output if it failed. */
export function outputOf({ code, stdout, stderr }: Finished, what: string): string {
  if (code !== 0) throw new Error(`${what} exited with ${code}\n${stdout}${stderr}`);
  return stdout;
}

/** The variables that have a value. */
export function withoutUnset(env: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

async function feed(pipe: WritableStream<Uint8Array>, input: string | Uint8Array): Promise<void> {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  try {
    await ReadableStream.from([bytes]).pipeTo(pipe);
  } catch (error) {
    // A program is free to exit without reading its input.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}
