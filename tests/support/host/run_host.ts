import type { RunOptions } from "../process.ts";
import type { Sandbox } from "../sandbox.ts";
import { hostBinary } from "./binary.ts";
import type { Script } from "./script.ts";
import { type ModelRun, runWithModel } from "./with_model.ts";

export interface HostOptions extends Omit<RunOptions, "stdin"> {
  prompt?: string;
  /** The program to run in place of the pinned host. */
  program?: string;
  /** More of the host's arguments, such as `["--resume", run.session]`. */
  args?: string[];
  /** What runs without asking. With `[]`, only the rules in the settings allow anything. */
  allowedTools?: string[];
}

/** The host's closing report. */
export interface HostResult {
  /** The model's last words. */
  result?: string;
  is_error: boolean;
  subtype: string;
  terminal_reason?: string;
  session_id: string;
  num_turns: number;
  permission_denials: { tool_name: string; tool_input: Record<string, unknown> }[];
  [field: string]: unknown;
}

export interface HostRun extends ModelRun {
  result: HostResult;
  session: string;
}

const EVERYDAY_TOOLS = ["Bash", "Read", "Edit", "Write", "Skill", "Agent"];

/**
 * Runs one headless session of the real Claude Code in a sandbox, against a scripted model.
 *
 * ```ts ignore
 * const run = await runHost(box, [bash("npm test"), say("It failed.")]);
 * assert(run.request(1).contains("Use pnpm test"));
 * ```
 */
export async function runHost(
  box: Sandbox,
  script: Script | Script["main"],
  { prompt = "Get to work.", args = [], allowedTools = EVERYDAY_TOOLS, program, ...rest }:
    HostOptions = {},
): Promise<HostRun> {
  const allowed = allowedTools.map((tool) => `--allowedTools=${tool}`);
  const command = [
    program ?? await hostBinary(),
    "--print",
    "--output-format=json",
    ...allowed,
    ...args,
  ];
  const run = await runWithModel(box, script, command, { ...rest, stdin: prompt });

  const report = run.stdout.split("\n").findLast((line) => line.includes('"type":"result"'));
  if (!report) throw new Error(`The host exited with ${run.code}\n${run.stdout}${run.stderr}`);
  const result: HostResult = JSON.parse(report);
  return { ...run, result, session: result.session_id };
}
