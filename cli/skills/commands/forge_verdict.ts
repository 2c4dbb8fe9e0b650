import { recordVerdict } from "../../../lib/skills/forge/follow_up.ts";
import { VERDICTS } from "../../../lib/skills/forge/forge.ts";
import { checkedQuote } from "../../../lib/skills/forge/input.ts";
import { defineCommand, required } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { warn } from "../../base/terminal.ts";
import {
  CLOSED_FORGE_FLAGS,
  nameIn,
  printResult,
  requireOwnForge,
  sessionOf,
} from "../forge_context.ts";
import { forgeJson } from "../forge_view.ts";

export default defineCommand({
  summary: "Record whether a forged skill worked. Exits 5 if its forge failed",
  flags: {
    verdict: { choices: VERDICTS, help: "It solved the case, changed nothing, or misled" },
    evidence: { value: "QUOTE", help: "The output that shows it. Only UNKNOWN needs none" },
    force: { help: "Judge a skill that was never applied" },
    ...CLOSED_FORGE_FLAGS,
  },
  examples: ['compound forge verdict --name tag-release --verdict WORKED --evidence "CI is green"'],
  run(flags): void {
    const name = required("--name", nameIn(flags), "Name the forge, or its skill");
    const verdict = required("--verdict", flags.verdict, `Use one of: ${VERDICTS.join(", ")}`);
    const evidence = flags.evidence ? checkedQuote("--evidence", flags.evidence) : null;
    using workspace = openWorkspace();
    requireOwnForge(workspace, name);
    const given = { verdict, evidence, session: sessionOf(), force: flags.force };
    const forge = recordVerdict(workspace, name, given);
    const { useSeen } = forge;
    if (!useSeen && verdict !== "UNKNOWN") {
      warn(`No session has been seen to run "${forge.skill}", and the record says so`);
    }
    const next = verdict === "MISFIRED" ? " Fix the skill, or retire it." : "";
    printResult(
      flags,
      { ...forgeJson(forge), verdict, evidence, useSeen },
      `Recorded for "${forge.skill}": ${verdict}.${next}`,
    );
  },
});
