/** One process for a test file's commands, as starting Deno costs far more than most commands do. */

import { fileURLToPath } from "node:url";
import { clearedEnvironment } from "../environment.ts";
import type { Finished } from "../process.ts";
import type { Request } from "./server.ts";

const SERVER = fileURLToPath(import.meta.resolve("./server.ts"));

type Server = (request: Request) => Promise<Finished | Error>;

const idle: Server[] = [];

/** Runs a command line in a process that has run others. Throws what the command fails to catch. */
export async function runWarm(request: Request): Promise<Finished> {
  const server = idle.pop() ?? startServer();
  const finished = await server(request);
  if (finished instanceof Error) throw finished;
  idle.push(server);
  return finished;
}

/** The process ends when its stdin closes, which is when the test file is done. */
function startServer(): Server {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "-q", SERVER],
    clearEnv: true,
    env: clearedEnvironment("/nonexistent", "/nonexistent"),
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  child.unref();
  const requests = child.stdin.getWriter();
  const answers = child.stdout.pipeThrough(new TextDecoderStream()).getReader();

  return async (request) => {
    child.ref();
    await requests.write(new TextEncoder().encode(`${JSON.stringify(request)}\n`));
    let line = "";
    while (!line.endsWith("\n")) {
      const { done, value } = await answers.read();
      if (done) {
        return new Error(
          `compound ${request.args.join(" ")} crashed\n${await child.stderr.text()}`,
        );
      }
      line += value;
    }
    child.unref();
    return JSON.parse(line);
  };
}
