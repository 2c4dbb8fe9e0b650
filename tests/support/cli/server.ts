/**
 * Runs command lines one after another in this process, each with its own directory and environment.
 * A test's own process cannot, since test files run as its threads and share both.
 *
 * Each line of stdin is a `Request`, and is answered by a `Finished` on a line of stdout.
 */

import { createInterface } from "node:readline";
import { run } from "../../../cli/run.ts";
import type { Finished } from "../process.ts";

export interface Request {
  args: readonly string[];
  cwd: string;
  env: Record<string, string>;
}

const answers = Deno.stdout.writable.getWriter();

/** Diverts what is written to a stream, and returns a function that gives the text so far. */
function capture(stream: typeof Deno.stdout): () => string {
  const decoder = new TextDecoder();
  let text = "";
  stream.writeSync = (bytes) => {
    text += decoder.decode(bytes, { stream: true });
    return bytes.length;
  };
  return () => text;
}

async function serve({ args, cwd, env }: Request): Promise<Finished> {
  for (const name of Object.keys(Deno.env.toObject())) Deno.env.delete(name);
  for (const [name, value] of Object.entries(env)) Deno.env.set(name, value);
  Deno.chdir(cwd);
  // A command takes this for the time at which it was started.
  Object.defineProperty(performance, "timeOrigin", { value: Date.now(), configurable: true });
  const [stdout, stderr] = [capture(Deno.stdout), capture(Deno.stderr)];
  const code = await run(args);
  Deno.chdir("/");
  return { code, stdout: stdout(), stderr: stderr() };
}

// An error that a command does not catch ends this process, as it would end the command's own.
for await (const line of createInterface({ input: process.stdin })) {
  const finished = await serve(JSON.parse(line));
  await answers.write(new TextEncoder().encode(`${JSON.stringify(finished)}\n`));
}
Deno.exit();
