/** What a step of the journey is, and what steps share. */

import type { Stage } from "./stage.ts";

export interface Step {
  title: string;
  /** The steps whose work it goes on from. */
  after: number[];
  needsHost?: true;
  /** Returns the one line that decides it, and throws if there is none. */
  run(stage: Stage): Promise<string>;
}

export function must(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

/** The first line of `text` that has `wanted` in it. `where` names the text, for a failure. */
export function lineWith(text: string | undefined, wanted: string, where: string): string {
  const line = text?.split("\n").find((line) => line.includes(wanted));
  must(line, `"${wanted}" is not in ${where}`);
  return line.trim();
}

export async function json(stage: Stage, ...args: string[]) {
  const { code, stdout } = await stage.compound(...args, "--json");
  must(code === 0, `compound ${args.join(" ")} exited with ${code}`);
  return JSON.parse(stdout);
}

/** The kinds of the ledger's rows. */
export async function ledger(stage: Stage): Promise<string[]> {
  const { stdout } = await stage.compound("export");
  return stdout.trim().split("\n").map((line) => JSON.parse(line))
    .filter(({ type }) => type === "ledger").map(({ kind }) => kind);
}
