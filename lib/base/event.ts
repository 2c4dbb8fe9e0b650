/**
 * What happens in a session. Hook payloads and transcript records both become these, so mining and
 * matching are written once and a backtest sees what a hook would have seen.
 */

import type { JsonObject } from "./json.ts";

/** Where and when an event happened. */
export interface Origin {
  session: string;
  /** A subagent's id, or "" for the main conversation. */
  agent: string;
  cwd: string;
  at: number;
}

/** The kinds of tool whose calls compound follows. */
export type ToolKind = "shell" | "skill" | "mcp" | "edit" | "other";

/** One use of a tool. */
export interface Call extends Origin {
  id: string | undefined;
  kind: ToolKind;
  /** The tool's name, or the skill's for a skill call. */
  tool: string;
  /** The command of a shell call, the path of an edit, the arguments of an MCP call as JSON. */
  input: string;
}

/** How a call ended. `unfinished` covers interrupts, timeouts, cancellations and background work. */
export type Ending = "ok" | "failed" | "refused" | "unfinished";

/** The parts of a call's input that conditions look at. They are never stored. */
export interface CallContent {
  /** What an edit does to its file. */
  rewrite?: Rewrite;
  /** The arguments of an MCP call. */
  args?: JsonObject;
}

/** A call is about to run. */
export interface CallEvent extends Call, CallContent {
  type: "call";
  /** The branch that a transcript records for it. */
  branch?: string;
  /** The session's transcript. Only a hook is told it, and only for a shell call. */
  transcript?: string;
  provenance?: CallProvenance;
  /** The file that it reads, if it asks for all of it. Only a transcript tells. */
  wholeFile?: string;
}

/** Whose words the result of a call will be. */
export interface CallProvenance {
  /** The id of the model's message that made the call. */
  message: string;
  /** The result only repeats what a model wrote. */
  relays: boolean;
  /** That model was another agent. */
  reports: boolean;
  /** The background command whose output the call reads. */
  reads?: string;
}

/** The whole new text of a file, or replacements to be made in it in order. */
export type Rewrite = string | readonly { from: string; to: string; everywhere: boolean }[];

/** A call has ended. */
export interface ResultEvent extends Call, CallContent {
  type: "result";
  ending: Ending;
  /** What the call printed. For a refusal, only the reason that a person typed, if any. */
  output: string;
  provenance?: ResultProvenance;
}

/** A result as the model saw it. */
export interface ResultProvenance {
  /** When it came. The event's own time is that of the call. */
  at: number;
  /** All of its text, even if the call was refused or stopped. A skimmed edit has none. */
  text: string;
  /** The text is another agent's report. */
  isReport: boolean;
  /** The file that has all of an output that was cut short. */
  savedIn?: string;
  /** The id under which the command goes on in the background. */
  task?: string;
}

/** A person typed a prompt. Machine-made prompts never become events. */
export interface PromptEvent extends Origin {
  type: "prompt";
  id: string | undefined;
  text: string;
}

/** What a person typed into a transcript's main conversation, without anything that they pasted. */
export interface TypedEvent extends Origin {
  type: "typed";
  id: string;
  /** Not masked. For a call of a skill, its arguments. */
  text: string;
  /** It began a turn, was typed in the middle of one, or was the reason for a refusal. */
  source: "turn" | "queued" | "refusal";
  skill?: string;
  /** The person stopped the agent or refused a call just before. */
  interrupted: boolean;
}

/**
 * Why a request was made: a turn began, a background agent woke the conversation, or a call failed.
 * It is "" when the work simply went on.
 */
export type RequestCause = "" | "turn" | "woken" | "failure";

/** What came between one model message and the next. */
export interface BeforeMessage {
  spur: RequestCause;
  /** The size of the tool results, as the transcript has them. */
  resultBytes: number;
  /** The results that were whole files. */
  wholeReads?: { path: string; bytes: number }[];
}

/** What a request is charged for besides its tokens at the model's list price. */
export interface Billing {
  fast: boolean;
  /** It was kept to servers in the United States. */
  usOnly: boolean;
  /** It went to an advisor model in the middle of another request. */
  advice: boolean;
  webSearches: number;
}

/** The tokens of one model message. A message may be reported several times as it grows. */
export interface UsageEvent extends Origin, BeforeMessage {
  type: "usage";
  id: string;
  model: string;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that was kept for an hour instead of five minutes. */
  cacheWriteHour: number;
  /** Left out if there is nothing but the list price to pay. */
  billing?: Billing;
}

/** A session or a turn began or ended, or the conversation was replaced by a summary. */
export interface SessionEvent extends Origin {
  type: "start" | "stop" | "compaction" | "end";
  transcript: string | undefined;
  /** The closing message of a turn, and the id of that turn. */
  closing?: { turn: string; text: string };
  /** The turn was already held back once, or background work still runs. No gate may hold it. */
  unsettled?: boolean;
  /** The command of each background task that still runs, and "" for one that is an agent. */
  running?: string[];
  /** The turn was already held back once. */
  heldBack?: boolean;
}

/** The agent wrote something for the person. */
export interface MessageEvent extends Origin {
  type: "message";
  id: string;
  text: string;
}

/** The person, a notification of the host or a Stop hook set the model going, or it was cut off. */
export interface TurnEvent extends Origin {
  type: "turn";
  by: "person" | "host" | "hook" | "interrupt";
}

/**
 * The model was shown something other than a tool's result: text that the person or a hook gave, a
 * command that the person ran, another agent's report, a summary, or a picture or damaged record.
 */
export interface ContextEvent extends Origin {
  type: "context";
  source: "given" | "command" | "agent" | "summary" | "unreadable";
  text: string;
}

/** A record names a subagent, or the session in which it was first written. */
export interface LinkEvent extends Origin {
  type: "link";
  to: "subagent" | "session";
  id: string;
}

/** Whether a person or a script was driving a session. Older transcripts do not tell. */
export type Driver = "person" | "script" | null;

/** The agent called a skill, or the prompt was one. */
export interface UseEvent extends Origin {
  type: "use";
  id: string | undefined;
  skill: string;
  typed: boolean;
  ran: boolean;
  driver: Driver;
}

export type Event =
  | UseEvent
  | CallEvent
  | ResultEvent
  | PromptEvent
  | TypedEvent
  | MessageEvent
  | UsageEvent
  | TurnEvent
  | ContextEvent
  | LinkEvent
  | SessionEvent;
