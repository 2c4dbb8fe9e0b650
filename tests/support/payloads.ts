import { join, resolve } from "node:path";
import { bashError, bashResult, editCall, freshId, MODEL } from "./tool_results.ts";
import { transcriptPath } from "./transcripts.ts";

/** What the host writes to a hook's standard input. */
export interface Payload {
  hook_event_name: string;
  session_id: string;
  transcript_path: string;
  cwd: string;
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  tool_use_id?: string;
  [field: string]: unknown;
}

export interface PayloadOptions {
  session?: string;
  /** The id of the subagent that the event happens in. */
  agent?: string;
  cwd?: string;
  /** A fresh one by default. Give the same one to the events before and after one call. */
  toolUseId?: string;
  /** The transcript's path. By default it is where the host would keep it. */
  transcript?: string;
  /** Laid over the finished payload. */
  fields?: Record<string, unknown>;
}

type Input = Record<string, unknown>;
type With<Extra> = PayloadOptions & Partial<Extra>;

/** One builder for each event. */
export interface Payloads {
  session: string;
  sessionStart(
    options?: With<{ source: "startup" | "resume" | "fork" | "compact" | "clear" }>,
  ): Payload;
  prompt(text: string, options?: PayloadOptions): Payload;
  beforeBash(command: string, options?: PayloadOptions): Payload;
  afterBash(command: string, options?: With<{ output: string }>): Payload;
  failedBash(command: string, error: string, options?: With<{ code: number }>): Payload;
  beforeSkill(skill: string, options?: PayloadOptions): Payload;
  afterSkill(skill: string, options?: PayloadOptions): Payload;
  afterEdit(path: string, options?: PayloadOptions): Payload;
  /** Any other tool. An MCP tool is named `mcp__<server>__<tool>`. */
  beforeTool(tool: string, input: Input, options?: PayloadOptions): Payload;
  afterTool(tool: string, input: Input, options?: With<{ response: unknown }>): Payload;
  failedTool(tool: string, input: Input, error: string, options?: PayloadOptions): Payload;
  stop(message?: string, options?: With<{ active: boolean }>): Payload;
  preCompact(options?: With<{ trigger: "auto" | "manual" }>): Payload;
  sessionEnd(options?: PayloadOptions): Payload;
}

/**
 * Builders for the payloads of one new session. A builder's own options override `defaults`.
 *
 * ```ts ignore
 * const later = payloads(box, { cwd: await box.worktree("feature") });
 * await box.fire(later.sessionStart());
 * const { decision } = await box.fire(later.beforeBash("npm test"));
 * ```
 */
export function payloads(
  { host, project }: { host: string; project: string },
  defaults: PayloadOptions = {},
): Payloads {
  const base = { session: crypto.randomUUID(), cwd: project, ...defaults };
  const promptId = crypto.randomUUID();

  function event(name: string, own: object, options?: PayloadOptions): Payload {
    const { session, cwd, agent, transcript, fields } = { ...base, ...options };
    return {
      session_id: session,
      transcript_path: transcript ??
        transcriptPath(join(host, "projects"), { session, cwd: base.cwd }),
      cwd,
      ...(agent && { agent_id: agent, agent_type: "general-purpose" }),
      hook_event_name: name,
      ...own,
      ...fields,
    };
  }

  const prompted = { prompt_id: promptId, permission_mode: "default" };
  const working = {
    ...prompted,
    effort: { level: "medium" },
    model: MODEL,
    context_window: { context_window_size: 1_000_000 },
  };
  const call = (tool: string, input: Input, options?: PayloadOptions) => ({
    ...working,
    tool_name: tool,
    tool_input: input,
    tool_use_id: options?.toolUseId ?? defaults.toolUseId ?? freshId("toolu"),
  });

  const build: Payloads = {
    session: base.session,

    sessionStart: (options) =>
      event("SessionStart", { source: options?.source ?? "startup" }, options),

    prompt: (prompt, options) => event("UserPromptSubmit", { ...prompted, prompt }, options),

    beforeBash: (command, options) => build.beforeTool("Bash", { command }, options),

    afterBash: (command, { output = "", ...options } = {}) =>
      build.afterTool("Bash", { command }, { ...options, response: bashResult(output) }),

    failedBash: (command, error, { code = 1, ...options } = {}) =>
      build.failedTool("Bash", { command }, bashError(error, code), options),

    beforeSkill: (skill, options) => build.beforeTool("Skill", { skill }, options),

    afterSkill: (skill, options) =>
      build.afterTool("Skill", { skill }, {
        ...options,
        response: { success: true, commandName: skill },
      }),

    afterEdit(path, options) {
      const { input, result } = editCall(resolve(options?.cwd ?? base.cwd, path));
      return build.afterTool("Edit", input, { ...options, response: result });
    },

    beforeTool: (tool, input, options) => event("PreToolUse", call(tool, input, options), options),

    afterTool: (tool, input, options) =>
      event("PostToolUse", {
        ...call(tool, input, options),
        tool_response: options?.response ?? [{ type: "text", text: "ok" }],
        duration_ms: 12,
      }, options),

    failedTool: (tool, input, error, options) =>
      event("PostToolUseFailure", {
        ...call(tool, input, options),
        error,
        is_interrupt: false,
        duration_ms: 12,
      }, options),

    stop: (message = "Done.", options) =>
      event("Stop", {
        ...working,
        stop_hook_active: options?.active ?? false,
        last_assistant_message: message,
        background_tasks: [],
        session_crons: [],
      }, options),

    preCompact: (options) =>
      event("PreCompact", {
        prompt_id: promptId,
        trigger: options?.trigger ?? "auto",
        custom_instructions: null,
      }, options),

    sessionEnd: (options) => event("SessionEnd", { prompt_id: promptId, reason: "other" }, options),
  };
  return build;
}
