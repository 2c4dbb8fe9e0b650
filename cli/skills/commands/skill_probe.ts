import { join } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { maskSecrets } from "../../../lib/base/secrets.ts";
import { oneLine, shorten } from "../../../lib/base/text.ts";
import { type Pin, savePin } from "../../../lib/skills/eval/pin.ts";
import {
  judgeProbe,
  prepareProbe,
  type Probe,
  type ProbedCase,
} from "../../../lib/skills/eval/probe.ts";
import { planRuns, type RunOptions } from "../../../lib/skills/eval/run/plan.ts";
import type { Run } from "../../../lib/skills/eval/run/record.ts";
import { skillFolder } from "../../../lib/skills/skill/locate.ts";
import { PIN_FILE } from "../../../lib/skills/skill/tree.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { print, printJson, styled } from "../../base/terminal.ts";
import { RUNNING_FLAGS, runOptionsOf, runPlan } from "../eval_running.ts";

const { host: _host, policy: _policy, "allow-validator": _validators, ...FLAGS } = RUNNING_FLAGS;
const COLOURS = { PASS: "green", SPLIT: "yellow", FAIL: "red", UNMEASURED: "dim" } as const;
const MEANINGS: Record<Pin["status"], string> = {
  verified: "every draw was won.",
  partial: "a draw was lost. Change the description, not the prompts, and probe again.",
  unmeasured: "not every draw could be run, which says nothing of the skill.",
};

export default defineCommand({
  summary: "Measure whether the model picks a skill when it should (paid)",
  args: ["DIR"],
  flags: { ...FLAGS, ...JSON_FLAG },
  examples: ["compound skill probe .claude/skills/tag-release --max-cost 2"],
  async run(flags, typed): Promise<number> {
    const folder = skillFolder(typed, findHome());
    const fixed = { host: "claude", policy: "read-only" } as const;
    const options = runOptionsOf({ ...flags, ...fixed, "allow-validator": [] });
    const probe = prepareProbe(folder);
    const run = await runProbe(probe, options, flags.yes);
    if (!run) return 1;

    const { pin, cases } = judgeProbe(probe, run);
    const pinned = savePin(folder, pin);
    // A run that met the ceiling is kept, so that the same command can go on with it.
    if (run.manifest.status !== "stopped") Deno.removeSync(run.directory, { recursive: true });
    const reasons = [...new Set(run.observations.flatMap(({ reason }) => reason ?? []))];
    const shown = cases.map((one) => ({ ...one, prompt: maskSecrets(one.prompt) }));
    if (flags.json) {
      printJson({ ...pin, cases: shown, reasons, pinned, cost_usd: run.manifest.spent_usd });
    } else {
      const width = Math.max(...shown.map(({ result }) => result.length));
      for (const one of shown) print(caseText(one, width));
      print(`\n${styled("bold", pin.status)}: ${MEANINGS[pin.status]}`);
      for (const reason of reasons) print(`  ${oneLine(reason)}`);
      print(`${pinned ? "Pinned in" : "The earlier result stays in"} ${join(folder, PIN_FILE)}`);
    }
    return pin.status === "verified" ? 0 : 1;
  },
});

async function runProbe(
  { arm }: Probe,
  options: Omit<RunOptions, "runsDir">,
  yes: boolean,
): Promise<Run | undefined> {
  const runsDir = join(findHome().state, "probes");
  Deno.mkdirSync(runsDir, { recursive: true, mode: 0o700 });
  using plan = await planRuns([arm], { ...options, runsDir });
  return (await runPlan(plan, yes))?.[0];
}

function caseText(
  { result, won, draws, mustFire, prompt, fired }: ProbedCase,
  width: number,
): string {
  const names = Object.entries(fired).map(([name, count]) => `${name} ${count}x`).join(", ");
  const wanted = mustFire ? "must fire" : "must not ";
  return `${styled(COLOURS[result], result.padEnd(width))} ${won}/${draws}  ${wanted}  ` +
    `${shorten(oneLine(prompt), 60)}  ${styled("dim", `(fired: ${names || "none"})`)}`;
}
