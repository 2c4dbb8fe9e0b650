/** What a person is told about a store that cannot be used. */

import { UserError } from "../base/errors.ts";
import { unlessSystemError } from "../base/files/unless.ts";
import { parentOf, toForwardSlashes } from "../base/paths.ts";

export const REPAIR = "Run `compound repair`, which brings back all that can still be read";

/** What to say once a damaged store has been renamed to `keptAs`. */
export function explainSetAside(keptAs: string): UserError {
  // The index of other transcripts lies deeper, and holds nothing that they do not.
  const isOwn = parentOf(toForwardSlashes(keptAs)).endsWith("/compound/state");
  return new UserError(
    unlessSystemError(() => Deno.statSync(keptAs).size) === 0
      ? `The store was empty or gone, and a new one takes its place. What was left is kept as ${keptAs}`
      : `The store was damaged, and a new one takes its place. The old one is kept as ${keptAs}`,
    isOwn
      ? REPAIR
      : "It was only an index, which the next reading of those transcripts makes again",
  );
}
