/** One pass through the whole loop, with real sessions, and its report. */

import { join } from "node:path";
import { messageOf, UserError } from "../../../lib/base/errors.ts";
import { oneLine, printable } from "../../../lib/base/text.ts";
import { inCheckout } from "../../support/checkout.ts";
import { run } from "../../support/process.ts";
import { FORGE, JUDGE, REPORT, ROUTE } from "./forge_steps.ts";
import { ACCEPT, CAPTURE, NOTE, QUIET, REMINDERS } from "./lesson_steps.ts";
import { RULE } from "./rule_steps.ts";
import { INSTALL, PROBE, UNINSTALL } from "./setup_steps.ts";
import { type Options, setStage, type Stage } from "./stage.ts";
import type { Step } from "./step.ts";
import { THEME } from "./theme_steps.ts";

export const STEPS: readonly Step[] = [
  ...[PROBE, INSTALL, QUIET, NOTE, REMINDERS, CAPTURE, ACCEPT],
  ...[FORGE, ROUTE, JUDGE, REPORT, THEME, RULE, UNINSTALL],
];

export interface Result {
  number: number;
  status: "PASS" | "FAIL" | "SKIPPED";
  /** The decisive line, or the reason that there is none. */
  line: string;
  shown: string[];
}

const MODELS = {
  scripted: "The real Claude Code, with a scripted model. A step's evidence is what reached the " +
    "model or the store, never the scripted answer.",
  live: "The real Claude Code, with a real model.",
  none: "No sessions: the steps that need Claude Code are skipped.",
};

const AMBIENT_LOGIN = "The throwaway directory was logged out, so sessions used your own login, " +
  "with your settings and MCP servers off. They ran under your real identity, their transcripts " +
  "are left in your real `projects` directory, and routing was tested at project scope.";

const NOT_SHOWN = "The quality of a review or of a skill; routing for other people, or at " +
  "personal scope; anything statistical.";

/** Takes the steps, and returns their results with the path of the report. */
export async function journey(
  options: Options,
  afterStep: (result: Result, stage: Stage) => void,
): Promise<{ results: Result[]; report: string }> {
  Deno.mkdirSync(options.out, { recursive: true });
  if ([...Deno.readDirSync(options.out)].length > 0) {
    throw new UserError(`${options.out} is not empty`, "Give --out a new or empty folder");
  }
  const first = await productCommit();
  const stage = await setStage(options);
  const results: Result[] = [];
  for (const [number, step] of STEPS.entries()) {
    stage.shown = [];
    results.push({ number, ...await take(step, number, stage, results), shown: stage.shown });
    afterStep(results.at(-1)!, stage);
  }
  const report = join(options.out, "REPORT.md");
  Deno.writeTextFileSync(report, reportOf(results, stage, [first, await productCommit()]));
  return { results, report };
}

async function take(
  step: Step,
  number: number,
  stage: Stage,
  earlier: readonly Result[],
): Promise<Pick<Result, "status" | "line">> {
  const { only, model } = stage.options;
  // Only the probe finds out how live sessions can sign in.
  const isNeeded = step === PROBE && model === "live" && only?.some((n) => STEPS[n]!.needsHost);
  const skipped = (line: string) => ({ status: "SKIPPED", line } as const);
  if (only && !only.includes(number) && !isNeeded) return skipped("not in --only");
  if (step.needsHost && model === "none") return skipped("needs Claude Code");
  const missing = step.after.find((before) => earlier[before]!.status === "SKIPPED");
  if (missing !== undefined) return skipped(`needs step ${missing}`);
  try {
    return { status: "PASS", line: oneLine(await step.run(stage)) };
  } catch (error) {
    return { status: "FAIL", line: oneLine(messageOf(error)) };
  }
}

/** The checkout's commit, with the size of what is not committed. */
async function productCommit(): Promise<string> {
  const git = async (...args: string[]) =>
    (await run("git", args, { cwd: inCheckout(""), env: Deno.env.toObject() })).stdout.trim();
  const changes = await git("diff", "--shortstat", "HEAD");
  return `${await git("rev-parse", "--short", "HEAD") || "unknown"}${changes && ` (${changes})`}`;
}

export function heading({ number, status, line }: Result): string {
  return `${number}. ${STEPS[number]!.title}: ${status}${status === "SKIPPED" ? ` (${line})` : ""}`;
}

function reportOf(results: readonly Result[], stage: Stage, [first, last]: string[]): string {
  const counts = Object.entries(Object.groupBy(results, ({ status }) => status))
    .map(([status, { length }]) => `${length} ${status}`);
  const steps = results.flatMap((result) => [
    `## ${heading(result)}`,
    ...result.status === "SKIPPED" ? [] : [
      printable(result.shown.join("\n")).replace(/^/gm, "    "),
      `> ${result.line.replace(/[<`*_[\\]/g, "\\$&")}`,
    ],
  ]);
  return [
    `# Journey: ${counts.join(", ")}`,
    MODELS[stage.options.model],
    ...stage.ambientLogin ? [AMBIENT_LOGIN] : [],
    `Commit at the start: ${first}. At the end: ${last}.` +
    (first === last ? "" : " **The product changed during the run.**"),
    ...steps,
    "## What this does not show",
    `${NOT_SHOWN}\n`,
  ].join("\n\n");
}
