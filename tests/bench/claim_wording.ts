/**
 * Scores the claim gate's wording rules on held-out sentences, as if the session had no evidence.
 * It prints counts and no sentence, so that the rules are never fitted to the set.
 */

import { isFinding } from "../../lib/gates/claims/figure_wording.ts";
import { closingStatement } from "../../lib/gates/claims/judge.ts";
import { testClaimIn } from "../../lib/gates/claims/test_wording.ts";

function isFlagged(text: string): boolean {
  const { mentions, sentences } = closingStatement(text);
  return mentions.some(isFinding) || testClaimIn(sentences) !== undefined;
}

const rows = Deno.readTextFileSync(new URL("claim_wording.tsv", import.meta.url))
  .trim().split(/\r?\n/).map((line) => line.split("\t"));
for (const [claim, own] of Map.groupBy(rows, ([claim]) => claim)) {
  const flagged = own.filter(([, text = ""]) => isFlagged(text));
  // deno-lint-ignore no-console
  console.log(`${claim}: ${flagged.length} of ${own.length} flagged`);
}
