import { join } from "node:path";
import { unlessMissing } from "../../../lib/base/files/entries.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import { compoundCommand } from "../../support/cli/mod.ts";
import {
  hostBinary,
  type ModelRequest,
  type ModelRun,
  type Reply,
  runWithModel,
  say,
  type Turn,
} from "../../support/host/mod.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/** The real host on PATH as `claude`, behind a script that notes each start. */
export interface HostOnPath {
  env: { PATH: string };
  /** The value of `COMPOUND_DISABLE` and the working directory at each start. */
  starts(): string[];
  /** Runs `compound queue review`, with `turns` as the model's answers. */
  review(turns: Turn[], ...args: string[]): Promise<ModelRun>;
}

/** `before` is shell that the script runs before it becomes the host. */
export async function hostOnPath(box: Sandbox, before = ""): Promise<HostOnPath> {
  const bin = join(box.root, "bin");
  const log = join(box.root, "starts.log");
  const script = [
    "#!/bin/sh",
    `echo "$COMPOUND_DISABLE $(pwd -P)" >> ${shellWord(log)}`,
    before,
    `exec ${shellWord(await hostBinary())} "$@"`,
  ];
  Deno.mkdirSync(bin, { recursive: true });
  Deno.writeTextFileSync(join(bin, "claude"), script.join("\n"), { mode: 0o755 });
  const env = { PATH: `${bin}:${box.env.PATH}` };
  const cli = [...await compoundCommand(), "queue", "review"];
  return {
    env,
    starts: () => unlessMissing(() => Deno.readTextFileSync(log).trimEnd().split("\n")) ?? [],
    review: (side, ...args) => runWithModel(box, { main: [], side }, [...cli, ...args], { env }),
  };
}

/** One verdict, in the form that the model is asked for. */
export function block(fields: Record<string, string>): string {
  return Object.entries(fields).map(([name, value]) => `${name}: ${value}\n`).join("");
}

/** An answer that gives the first candidate of a request this verdict. */
export function advises(fields: Record<string, string>): (request: ModelRequest) => Reply {
  return ({ opening }) => say(block({ id: /# Candidate (\w+)/.exec(opening)![1]!, ...fields }));
}
