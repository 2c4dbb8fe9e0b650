/** The part of `compound replay` that is about the gates. */

import { counted, dayOf } from "../../lib/base/text.ts";
import type { GateName } from "../../lib/gates/gate.ts";
import type { GatedAction, GateFigures } from "../../lib/session/replay/gates.ts";
import { paragraph } from "../base/layout.ts";
import { styled } from "../base/terminal.ts";

const REFUSALS_SHOWN = 5;

export function gatesText({ occasions, refusals }: GateFigures): string {
  function share(gate: GateName, occasion: GatedAction, noun: string): string {
    const { length } = refusals.filter((each) => each.gate === gate && each.occasion === occasion);
    const percent = length > 0 ? ` (${(100 * length / occasions[occasion]).toFixed(1)}%)` : "";
    return `${length} of ${counted(occasions[occasion], noun)}${percent}`;
  }
  const claims = (["claim_figures", "claim_tests"] as const).map((gate) =>
    `${gate}: ${share(gate, "closing", "closing message")}, ${share(gate, "commit", "commit")}`
  );
  const lines = [
    ...claims,
    `step: ${share("step", "log_edit", "log edit")}, judging by the markers that commands named`,
    `doc: would have checked ${counted(occasions.push, "push command")}; ` +
    "history does not say which files were sent",
    `policy: would have checked ${counted(occasions.repository, "command")}; ` +
    "history does not say who had a policy",
    "apply, claim_model: not replayed, as they need a forge or a model",
  ];
  const hidden = refusals.length - REFUSALS_SHOWN;
  return [
    styled("bold", "What the gates would have refused, had each been set to block:"),
    ...lines.map((line) => paragraph(line, 2)),
    ...refusals.slice(-REFUSALS_SHOWN).map(({ gate, session, at, reason }) =>
      `\n${styled("bold", gate)}  ${dayOf(Date.parse(at))}, session ${session}\n${
        paragraph(reason, 2)
      }`
    ),
    ...hidden > 0 ? [`\n${counted(hidden, "earlier refusal")} left out; --json lists all.`] : [],
  ].join("\n");
}
