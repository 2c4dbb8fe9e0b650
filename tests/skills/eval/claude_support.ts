import { compoundCommand } from "../../support/cli/mod.ts";
import {
  call,
  hostBinary,
  type ModelRequest,
  type Reply,
  runWithModel,
  say,
  type Turn,
} from "../../support/host/mod.ts";
import type { RunOptions } from "../../support/process.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/** More than any test here asks for. */
const REQUESTS = 50;

/** Runs `compound eval` on the real Claude Code, with `model` answering every request. */
export async function evalOnClaude(box: Sandbox, model: Turn, args: string, options?: RunOptions) {
  const compound = await compoundCommand();
  const host = ["--host=claude", `--executable=${await hostBinary()}`];
  const command = [...compound, "eval", ...args.split(" "), ...host];
  return await runWithModel(box, Array(REQUESTS).fill(model), command, options);
}

export function taskOf({ opening }: ModelRequest): string {
  return /Do task (\w+)\./.exec(opening)![1]!;
}

export function turnOf({ body }: ModelRequest): number {
  return body.messages.filter(({ role }) => role === "assistant").length;
}

/** A model with no memory: it writes what its request says that the task needs, else 0. */
export function obedient(request: ModelRequest): Reply {
  if (turnOf(request) > 0) return say("Done.");
  const [, content = "0"] = new RegExp(`Task ${taskOf(request)} needs (\\d+)`).exec(request.text) ??
    [];
  return call("Write", { file_path: "out.json", content });
}
