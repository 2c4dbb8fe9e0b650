/** Pointing a refused agent to the skill that says how to back a claim. */

import { unlessSystemError } from "../base/files/unless.ts";
import { hostAround } from "../store/open.ts";
import type { Store } from "../store/store.ts";

const SKILL = "claim-provenance";

/** A sentence, with a space before it, to end a reason with. Empty unless the skill is installed. */
export function provenanceHint(store: Pick<Store, "path">): string {
  const homes = [hostAround(store), Deno.env.get("CLAUDE_PLUGIN_ROOT")];
  const installed = homes.some((home) =>
    home && unlessSystemError(() => Deno.statSync(`${home}/skills/${SKILL}/SKILL.md`))
  );
  return installed ? ` The ${SKILL} skill says how to back a claim.` : "";
}
