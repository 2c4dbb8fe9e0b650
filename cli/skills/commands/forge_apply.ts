import { recordApply } from "../../../lib/skills/forge/follow_up.ts";
import { APPLY_OUTCOMES, verdictCommand, VERDICTS } from "../../../lib/skills/forge/forge.ts";
import { checkedQuote } from "../../../lib/skills/forge/input.ts";
import { defineCommand, required } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import {
  CLOSED_FORGE_FLAGS,
  nameIn,
  printResult,
  requireOwnForge,
  sessionOf,
} from "../forge_context.ts";
import { forgeJson } from "../forge_view.ts";

const OUTCOMES = APPLY_OUTCOMES.join(", ");

export default defineCommand({
  summary: "Record that a forged skill was tried on the problem that caused it",
  flags: {
    outcome: { choices: APPLY_OUTCOMES, help: "What happened" },
    evidence: { value: "QUOTE", help: "The output that shows it, or the reason for declining" },
    ...CLOSED_FORGE_FLAGS,
  },
  examples: ['compound forge apply --name tag-release --outcome used --evidence "v1.4.0 pushed"'],
  run(flags): void {
    const name = required("--name", nameIn(flags), "See `compound forge pending`");
    const outcome = required("--outcome", flags.outcome, `Use one of: ${OUTCOMES}`);
    const quote = required(
      "--evidence",
      flags.evidence,
      "Quote the output, or say why you declined",
    );
    const evidence = checkedQuote("--evidence", quote);
    using workspace = openWorkspace();
    requireOwnForge(workspace, name);
    const forge = recordApply(workspace, name, { outcome, evidence, session: sessionOf() });
    const next = outcome === "declined"
      ? ""
      : ` Now judge it, as one of ${VERDICTS.join(", ")}:\n  ${verdictCommand(forge.skill)}`;
    printResult(
      flags,
      { ...forgeJson(forge), outcome, evidence },
      `Recorded for "${forge.skill}": ${outcome}.${next}`,
    );
  },
});
