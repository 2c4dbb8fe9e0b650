import { dirname, join, resolve } from "node:path";
import { bashError, bashResult, type Change, editCall, freshId, MODEL } from "./tool_results.ts";

export interface TranscriptOptions {
  cwd: string;
  /** A fresh one by default. */
  session?: string;
  /** Makes this the transcript of that subagent of the session. */
  agent?: string;
  /** The host's version. It changes only the field, not the format. */
  version?: string;
  /** The time of the first record, an hour ago by default. Each record takes a second. */
  start?: Date | string | number;
  /** Where ids come from, for transcripts that must be the same on every run. */
  uuid?: () => string;
}

/** What a call gave back. */
export interface ToolResult {
  /** What the model saw. */
  content: string;
  isError?: boolean;
  /** The host's structured copy of the result. */
  details?: unknown;
  /** Laid over the result's record. */
  fields?: Record<string, unknown>;
}

const REFUSAL = "The user doesn't want to proceed with this tool use. The tool use was rejected.";

/** Where the host keeps the transcript of a session, or of one of its subagents. */
export function transcriptPath(
  projects: string,
  { cwd, session, agent }: { cwd: string; session: string; agent?: string },
): string {
  const folder = join(projects, cwd.replace(/[^A-Za-z0-9]/g, "-"));
  return agent
    ? join(folder, session, "subagents", `agent-${agent}.jsonl`)
    : join(folder, `${session}.jsonl`);
}

/**
 * Starts a transcript in the host's format.
 *
 * ```ts ignore
 * transcript({ cwd: box.project })
 *   .prompt("Run the tests")
 *   .fails("npm test", "sh: 1: npm: not found", 127)
 *   .bash("pnpm test", "12 passed")
 *   .write(join(box.host, "projects"));
 * ```
 */
export function transcript(options: TranscriptOptions): Transcript {
  return new Transcript(options);
}

/** One conversation, told step by step. */
export class Transcript {
  readonly session: string;
  /** The id of each call so far, in order. */
  readonly toolUseIds: string[] = [];
  readonly #options: TranscriptOptions;
  readonly #uuid: () => string;
  readonly #lines: string[] = [];
  #written = 0;
  #cwd: string;
  #time: number;
  #parent: string | null = null;
  #promptId: string | undefined;
  #messageId: string | undefined;

  constructor(options: TranscriptOptions) {
    this.#options = options;
    this.#uuid = options.uuid ?? (() => crypto.randomUUID());
    this.#cwd = options.cwd;
    this.#time = new Date(options.start ?? Date.now() - 3_600_000).getTime();
    this.session = options.session ?? this.#uuid();
  }

  /** A person's prompt, or a subagent's brief. */
  prompt(text: string): this {
    this.#promptId = this.#uuid();
    const typed = { origin: { kind: "human" }, promptSource: "typed", turnOrigin: "human" };
    return this.#user(text, this.#options.agent ? {} : { permissionMode: "default", ...typed });
  }

  /** The model's own words. */
  say(text: string): this {
    return this.#assistant({ type: "text", text }, "end_turn");
  }

  think(thinking: string): this {
    return this.#assistant({ type: "thinking", thinking, signature: "" }, null);
  }

  bash(command: string, output = ""): this {
    return this.tool("Bash", { command }, { content: output, details: bashResult(output) });
  }

  fails(command: string, error: string, code = 1): this {
    return this.tool("Bash", { command }, { content: bashError(error, code), isError: true });
  }

  /** A command that the person would not let run, with the reason they typed, if any. */
  refused(command: string, reason?: string): this {
    const said = reason ? ` To tell you how to proceed, the user said:\n${reason}` : "";
    return this.tool("Bash", { command }, {
      content: REFUSAL + said,
      isError: true,
      details: reason ? undefined : "User rejected tool use",
      fields: {
        toolDenialKind: "user-rejected",
        toolDenialBeforeRun: true,
        toolDenialByPerson: true,
      },
    });
  }

  edit(path: string, change?: Change): this {
    const file = resolve(this.#cwd, path);
    const { input, result } = editCall(file, change);
    const content = `The file ${file} has been updated successfully.`;
    return this.tool("Edit", input, { content, details: result });
  }

  /** Any call with its result. A string stands for the content of a success. */
  tool(name: string, input: Record<string, unknown>, result: ToolResult | string): this {
    const { content, isError = false, details, fields }: ToolResult = typeof result === "string"
      ? { content: result }
      : result;
    const id = freshId("toolu", this.#uuid());
    this.toolUseIds.push(id);
    this.#assistant({ type: "tool_use", id, name, input }, "tool_use");
    // The order of the keys is the host's own, since a reader may judge a line by its start.
    const block = isError ? { type: "tool_result", content, is_error: true, tool_use_id: id } : {
      tool_use_id: id,
      type: "tool_result",
      content,
      ...(name === "Bash" && { is_error: false }),
    };
    return this.#user([block], {
      toolUseResult: details ?? (isError ? `Error: ${content}` : content),
      sourceToolAssistantUUID: this.#parent,
      ...fields,
    });
  }

  /** Later records carry this working directory. The file stays where the session began. */
  cd(directory: string): this {
    this.#cwd = resolve(this.#cwd, directory);
    return this;
  }

  /** Any record of the conversation, with the fields that they all share filled in. */
  record(fields: Record<string, unknown>): this {
    const { agent, version = "2.1.358" } = this.#options;
    const uuid = this.#uuid();
    this.raw({
      parentUuid: this.#parent,
      isSidechain: agent !== undefined,
      agentId: agent,
      ...fields,
      uuid,
      timestamp: new Date(this.#time).toISOString(),
      userType: "external",
      entrypoint: "cli",
      cwd: this.#cwd,
      sessionId: this.session,
      version,
      gitBranch: "main",
      // Once more, so that these keep their place above and still override the rest.
      ...fields,
    });
    this.#parent = uuid;
    this.#time += 1000;
    return this;
  }

  /** A line exactly as given. A string need not be valid JSON. */
  raw(record: object | string): this {
    this.#lines.push(`${typeof record === "string" ? record : JSON.stringify(record)}\n`);
    return this;
  }

  toString(): string {
    return this.#lines.join("");
  }

  /** Writes the whole transcript under a `projects` folder, and returns the file's path. */
  write(projects: string): string {
    this.#written = 0;
    return this.#save(projects, { append: false });
  }

  /** Adds what was told since the last `write` or `append`, and returns the file's path. */
  append(projects: string): string {
    return this.#save(projects, { append: true });
  }

  #save(projects: string, options: Deno.WriteFileOptions): string {
    const path = transcriptPath(projects, { ...this.#options, session: this.session });
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, this.#lines.slice(this.#written).join(""), options);
    this.#written = this.#lines.length;
    return path;
  }

  #user(content: unknown, fields: object): this {
    this.#messageId = undefined;
    const message = { role: "user", content };
    return this.record({ promptId: this.#promptId, type: "user", message, ...fields });
  }

  /** Blocks in a row are one message, and each of its records repeats the whole usage. */
  #assistant(block: object, stopReason: string | null): this {
    const id = this.#messageId ??= this.#uuid();
    return this.record({
      message: {
        id: freshId("msg", id),
        type: "message",
        role: "assistant",
        model: MODEL,
        content: [block],
        stop_reason: stopReason,
        usage: {
          input_tokens: 100,
          cache_creation_input_tokens: 400,
          cache_read_input_tokens: 9000,
          output_tokens: 20,
          service_tier: "standard",
          cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 400 },
        },
      },
      requestId: freshId("req", id),
      type: "assistant",
    });
  }
}
