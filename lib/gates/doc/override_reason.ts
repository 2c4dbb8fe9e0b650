/** The reason that a push gives for having no documentation. */

import type { Run } from "../../store/project/runs.ts";
import type { Repository } from "../git.ts";
import type { Pending } from "./pending.ts";

export const VARIABLE = "DOC_GATE_OVERRIDE";
export const TRAILER = "Doc-Gate-Override";

/** A value that only passes on another variable gives no reason. */
export function writtenOverrideReason(runs: readonly Run[]): string | undefined {
  return runs.map(({ variables }) => variables[VARIABLE] ?? "")
    .find((value) => !/^\s*(?:\$\w+|\$\{.*\})?\s*$/.test(value));
}

/** The trailer of the commit that will be HEAD when the push runs. */
export async function trailerOf(
  { git }: Repository,
  { commits, keepsMessage }: Pending,
  runs: readonly Run[],
  command: string,
): Promise<string | undefined> {
  const messages = [
    // A message may be an argument, or a here-document.
    ...commits > 0 ? [...runs.flatMap(({ part }) => part.words), command] : [],
    keepsMessage ? await git(["cat-file", "commit", "HEAD"]) : "",
  ];
  const line = new RegExp(`^(?:--trailer=)?${TRAILER}[:=][ \\t]*([^\\s"'].*|["'].+)`, "im");
  return line.exec(messages.join("\n"))?.[1];
}
