/** What the commands that run suites share: their flags, the yes, and the progress. */

import { UserError } from "../../lib/base/errors.ts";
import { counted, oneLine } from "../../lib/base/text.ts";
import { HOST_NAMES } from "../../lib/skills/eval/hosts/table.ts";
import { executePlan, type Progress } from "../../lib/skills/eval/run/engine.ts";
import { DEFAULTS, LIMITS } from "../../lib/skills/eval/run/limits.ts";
import type { Plan, RunOptions } from "../../lib/skills/eval/run/plan.ts";
import { POLICIES, type Run } from "../../lib/skills/eval/run/record.ts";
import { warningsOf } from "../../lib/skills/eval/run/warnings.ts";
import type { Values } from "../base/command.ts";
import { agreedToSpend, parseDollars, YES_FLAG } from "../base/consent.ts";
import { dollars } from "../base/figures.ts";
import { paragraph } from "../base/layout.ts";
import { notice, styled, warn } from "../base/terminal.ts";

export const RUNNING_FLAGS = {
  host: { choices: HOST_NAMES, help: "What answers the cases (default fixture, which is free)" },
  policy: { choices: POLICIES, help: "What the model may do in its workspace (default read-only)" },
  model: { value: "NAME", help: "The model, in place of the host's default" },
  executable: { value: "PATH", help: "The host's program, in place of the one on PATH" },
  "timeout-seconds": {
    value: "N",
    help: `The time that one attempt may take (default ${DEFAULTS.timeoutSeconds})`,
  },
  "allow-validator": { value: "PATH", repeatable: true, help: "A validator that may be run" },
  jobs: { value: "N", help: `The attempts that run at once (default ${DEFAULTS.jobs})` },
  "max-cost": { value: "USD", help: `Stop once this is spent (default ${DEFAULTS.maxCost})` },
  ...YES_FLAG,
} as const;

export function runOptionsOf(flags: Values<typeof RUNNING_FLAGS>): Omit<RunOptions, "runsDir"> {
  return {
    host: flags.host ?? "fixture",
    policy: flags.policy ?? "read-only",
    model: flags.model,
    executable: flags.executable,
    timeoutSeconds: parseCount(
      LIMITS.timeoutSeconds,
      flags["timeout-seconds"],
      "--timeout-seconds",
    ),
    allowedValidators: flags["allow-validator"],
    jobs: parseCount(LIMITS.jobs, flags.jobs, "--jobs"),
    maxCost: parseDollars(flags["max-cost"]),
  };
}

/** Says what the plan will do, and does it. Undefined if the person says no. */
export async function runPlan(plan: Plan, yes: boolean): Promise<Run[] | undefined> {
  for (const warning of warningsOf(plan)) {
    warn(paragraph(warning, 2).trimStart());
  }
  const kept = plan.runs.flatMap(({ earlier }) => earlier?.observations ?? [])
    .filter(({ status }) => status === "completed").length;
  if (kept > 0) notice(`Keeping ${counted(kept, "attempt")} from before.`);
  const paid = plan.attempts.filter(({ unavailable }) => unavailable === undefined).length;
  const spends = plan.host.live && paid > 0 && plan.spent < (plan.ceiling ?? Infinity);
  if (spends && !await agreedToSpend(describeCost(plan, paid), yes)) return undefined;

  const runs = await executePlan(plan, (progress) => notice(progressLine(progress)));
  if (runs.some(({ manifest }) => manifest.status === "stopped")) {
    const spent = runs.reduce((sum, { manifest }) => sum + (manifest.spent_usd ?? 0), 0);
    notice(paragraph(
      `Stopped at the cost ceiling of ${dollars(plan.ceiling ?? 0)}, with ${dollars(spent)} ` +
        "spent. To go on from here, give the same command a higher --max-cost.",
    ));
  }
  return runs;
}

function parseCount(most: number, typed: string | undefined, flag: string): number | undefined {
  if (typed === undefined) return undefined;
  if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= most) return Number(typed);
  throw new UserError(`${flag} cannot be "${typed}"`, `Give a whole number from 1 to ${most}`);
}

function describeCost(
  { options: { host, model }, ceiling, spent }: Plan,
  attempts: number,
): string {
  const work = `This makes ${counted(attempts, "attempt")} on ${host}, with ` +
    `${model ?? "its default model"} and your sign-in.`;
  if (ceiling === undefined) return `${work} It reports no cost, so that number is the ceiling.`;
  const before = spent > 0 ? `, of which ${dollars(spent)} is spent` : "";
  return `${work} The ceiling is ${dollars(ceiling)}${before}. A request that is under way when ` +
    "it is reached is still paid for.";
}

function progressLine({ manifest, observation, done, total }: Progress): string {
  const { case_id, rep, status, reason, cost_usd } = observation;
  const arm = `${manifest.track === "sealed" ? "sealed " : ""}${manifest.configuration}`;
  const ending = status === "completed" ? status : styled("yellow", status);
  return `[${done}/${total}] ${arm}, ${oneLine(case_id)}${rep > 1 ? ` (${rep})` : ""}: ${ending}` +
    (cost_usd ? `, ${dollars(cost_usd)}` : "") + (reason ? `. ${oneLine(reason)}` : "");
}
