/** One question to a model through the host, with nothing of the person's setup around it. */

import { delimiter, isAbsolute, join } from "node:path";
import { type Ended, lastWords, runChild } from "../child.ts";
import { UserError } from "../errors.ts";
import { unlessRefused } from "../files/entries.ts";
import { asObject, asText, type JsonObject, parseObject } from "../json.ts";

export interface Prompt {
  /** Takes the place of the host's own system prompt. */
  instructions: string;
  material: string;
}

export interface Bounds {
  model: string;
  /** The host looks at this between requests, so it cannot stop the first. */
  dollars: number;
  answerTokens: number;
  timeoutMs: number;
}

export interface Reply {
  /** What the model wrote, even if the run failed afterwards. */
  text: string;
  /** The host's estimate of the cost. */
  dollars: number | null;
  /** Why the run failed, if it did. */
  problem?: string;
}

const ISOLATION = [
  "--tools=",
  "--setting-sources=",
  "--safe-mode",
  "--strict-mcp-config",
  "--disable-slash-commands",
  "--no-session-persistence",
  "--max-turns=1",
];

// The plain JSON report leaves the answer out once the budget is passed, though it is paid for.
const STREAM = ["--output-format=stream-json", "--verbose"];

/** Asks once, in an empty folder. Throws if the host is missing, interrupted or too slow. */
export async function askModel(prompt: Prompt, bounds: Bounds): Promise<Reply> {
  const command: [string, ...string[]] = [
    findHost(),
    "--print",
    ...STREAM,
    ...ISOLATION,
    `--model=${bounds.model}`,
    `--max-budget-usd=${bounds.dollars}`,
    `--system-prompt=${prompt.instructions}`,
  ];
  const env = {
    COMPOUND_DISABLE: "1",
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(bounds.answerTokens),
    // Even with no tools, the host would send along any file that the material names as `@path`.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  };
  const cwd = Deno.makeTempDirSync({ prefix: "compound-" });
  try {
    const options = { cwd, env, input: prompt.material, timeoutMs: bounds.timeoutMs };
    return replyOf(await runChild("Claude Code", command, options));
  } finally {
    unlessRefused(() => Deno.removeSync(cwd, { recursive: true }));
  }
}

/** A relative folder on PATH is passed over: what it holds depends on where we were started. */
function findHost(): string {
  const isWindows = Deno.build.os === "windows";
  const found = (Deno.env.get("PATH") ?? "").split(delimiter).filter((each) => isAbsolute(each))
    .map((folder) => join(folder, isWindows ? "claude.exe" : "claude"))
    .find((path) => {
      const info = unlessRefused(() => Deno.statSync(path));
      return info?.isFile && (isWindows || (info.mode! & 0o111) !== 0);
    });
  if (found) return found;
  throw new UserError("`claude` is not on PATH", "Add Claude Code's folder to PATH");
}

function replyOf(ended: Ended): Reply {
  const records = ended.stdout.split("\n").map(parseObject).filter((each) => each !== undefined);
  const text = records.flatMap(wordsOf).join("\n");
  const report = records.findLast(({ type }) => type === "result");
  if (!report) {
    const said = lastWords(ended.stderr ? { ...ended, stdout: "" } : ended);
    return { text, dollars: null, problem: `Claude Code exited with ${ended.code}${said}` };
  }
  const dollars = typeof report.total_cost_usd === "number" ? report.total_cost_usd : null;
  if (report.is_error !== true) return { text, dollars };
  const cause = [report.result, report.errors, report.subtype].flat().find(asText);
  return { text, dollars, problem: `Claude Code failed: ${cause}` };
}

/** The host reports an API error as a message too, from a model of its own invention. */
function wordsOf(record: JsonObject): string[] {
  const { model, content } = asObject(record.message);
  if (record.type !== "assistant" || model === "<synthetic>" || !Array.isArray(content)) return [];
  return content.flatMap((block) => asText(asObject(block).text) ?? []);
}
