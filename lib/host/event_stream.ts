/** What a headless session reports with `--output-format stream-json`. */

import { type Ended, outputTail } from "../base/child.ts";
import { asCount, asObject, asText, type JsonObject, parseObject } from "../base/json.ts";
import { sum } from "../base/statistics.ts";
import { blocksOf } from "./message.ts";

// The plain JSON report leaves the answer out once the budget is passed, though it is paid for.
export const STREAM = ["--output-format=stream-json", "--verbose"];

export interface StreamedCall {
  tool: string;
  input: JsonObject;
  /** What the model was told, if the call failed or was refused. */
  error?: string;
}

export interface Session {
  /** All that the model wrote, even if the run failed afterwards. */
  words: string[];
  /** Its last message. */
  answer: string;
  /** Those that got a result, a subagent's too. */
  calls: StreamedCall[];
  model: string | null;
  turns: number | null;
  tokens: { input: number; output: number } | null;
  /** The host's estimate of the cost. */
  dollars: number | null;
  /** Why the run failed, if it did. */
  problem?: string;
  overBudget: boolean;
}

export function readSession(ended: Ended): Session {
  const records = ended.stdout.split("\n").map(parseObject).filter((each) => each !== undefined);
  // The host reports an API error as a message too, from a model of its own invention.
  const messages = records.filter(({ type }) => type === "assistant")
    .map(({ message }) => asObject(message)).filter(({ model }) => model !== "<synthetic>");
  const blocks = messages.flatMap(({ content }) => blocksOf(content));
  const report = records.findLast(({ type }) => type === "result");
  const { result, num_turns, total_cost_usd, modelUsage, subtype } = report ?? {};
  return {
    words: blocks.flatMap(({ text }) => asText(text) ?? []),
    answer: asText(result) ?? "",
    calls: callsOf(blocks, records),
    model: asText(messages[0]?.model) ?? null,
    turns: typeof num_turns === "number" ? num_turns : null,
    tokens: modelUsage ? tokensOf(asObject(modelUsage)) : null,
    dollars: typeof total_cost_usd === "number" ? total_cost_usd : null,
    problem: problemOf(report, ended),
    overBudget: subtype === "error_max_budget_usd",
  };
}

function callsOf(blocks: readonly JsonObject[], records: readonly JsonObject[]): StreamedCall[] {
  const results = new Map(
    records.filter(({ type }) => type === "user")
      .flatMap(({ message }) => blocksOf(asObject(message).content))
      .map((result) => [result.tool_use_id, result]),
  );
  return blocks.flatMap(({ type, id, name, input }) => {
    const result = type === "tool_use" && results.get(id);
    if (!result) return [];
    const error = result.is_error ? asText(result.content) ?? "failed" : undefined;
    return { tool: String(name), input: asObject(input), error };
  });
}

/** From `modelUsage`, since `usage` leaves out subagents. */
function tokensOf(byModel: JsonObject): Session["tokens"] {
  const total = (field: string): number =>
    sum(Object.values(byModel), (usage) => asCount(asObject(usage)[field]));
  return {
    input: total("inputTokens") + total("cacheReadInputTokens") + total("cacheCreationInputTokens"),
    output: total("outputTokens"),
  };
}

/** An API error has the subtype `success`, so only `is_error` tells. */
function problemOf(report: JsonObject | undefined, ended: Ended): string | undefined {
  if (!report) {
    const said = outputTail(ended.stderr ? { ...ended, stdout: "" } : ended);
    return `Claude Code exited with ${ended.code}${said}`;
  }
  if (report.is_error !== true) return undefined;
  return `Claude Code failed: ${
    [report.result, report.errors, report.subtype].flat().find(asText)
  }`;
}
