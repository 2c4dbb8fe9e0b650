import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import type { Arm } from "../../../lib/skills/eval/run/arm.ts";
import { executePlan } from "../../../lib/skills/eval/run/engine.ts";
import { planRuns, type RunOptions } from "../../../lib/skills/eval/run/plan.ts";
import { readProgress } from "../../../lib/skills/eval/run/record.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";

/** Text is written as it is, and anything else as JSON. */
export type Files = Record<string, unknown>;

export function put(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
    Deno.writeTextFileSync(join(root, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** A sandbox whose project holds these files. */
export async function projectWith(files: Files): Promise<Sandbox> {
  const box = await sandbox();
  put(box.project, files);
  return box;
}

export function skillText(body: string): string {
  return `---\nname: totals\ndescription: Use when a table has to be added up.\n---\n${body}\n`;
}

export function suiteOf(cases: object[], more: object = {}) {
  return { version: 1, skill: "totals", mode: "optimize", cases, ...more };
}

/** A critical case that expects `out.json` to hold `value`. */
export function writing(id: string, value: unknown, more: object = {}) {
  return {
    id,
    source: "synthetic",
    plane: "execution",
    category: "core",
    critical: true,
    prompt: `Do task ${id}.`,
    expectations: [{ kind: "json_equals", path: "out.json", value }],
    ...more,
  };
}

export function routing(id: string, value: string | null = "totals") {
  return writing(id, null, { plane: "routing", expectations: [{ kind: "selected_skill", value }] });
}

export async function runSuite(arm: Arm, options: RunOptions) {
  using plan = await planRuns([arm], options);
  return (await executePlan(plan))[0]!;
}

/** The runs in a folder as far as they have come, oldest first. */
export function runsIn(folder: string) {
  return [...Deno.readDirSync(folder)].map(({ name }) => readProgress(join(folder, name)))
    .sort((a, b) => a.manifest.started_at.localeCompare(b.manifest.started_at));
}

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + 60_000; !await holds();) {
    assert(Date.now() < deadline, `Gave up waiting until ${what}`);
    await new Promise((resume) => setTimeout(resume, 20));
  }
}

/** A zombie has ended too: in a container nobody may be there to collect it. */
export async function hasEnded(box: Sandbox, pid: string): Promise<boolean> {
  const { stdout } = await box.run("ps", ["-o", "stat=", "-p", pid]);
  return /^\s*(Z|$)/.test(stdout);
}
