/** Turning the lines of a transcript, from any version of the host, into events. */

import { Buffer } from "node:buffer";
import type { BeforeMessage, Call, Ending, Event, Origin, ResultEvent } from "../base/event.ts";
import { asObject, asText, type JsonObject, parseObject } from "../base/json.ts";
import { toForwardSlashes } from "../base/paths.ts";
import { blocksOf, type Message, readMessage } from "./message.ts";
import { calledUse, driverOf, typedSkill, typedUse } from "./skill_use.ts";
import { isBookkeeping, marksOf, resultsIn, skimMessage, skimOutput, skimSuccess } from "./skim.ts";
import { isFromAgent, isTyped, readError, readSuccess } from "./tools.ts";

/** One line of a transcript. It is valid only while it is being read. */
export interface Line {
  /** Its bytes as Latin-1, which is enough to find ASCII in it. Empty if it is not to be skimmed. */
  raw: string;
  decode(): string;
}

/** What has come since the message whose id is `after`. */
export interface PendingLead extends BeforeMessage {
  after: string;
}

/** Reads one transcript, line by line, and pairs each result with its call. */
export class TranscriptReader {
  /** Calls that have no result yet, by id. */
  readonly pending = new Map<string, Call>();
  /** The next message carries this, so that it counts once when a fork copies that message. */
  readonly lead: PendingLead = { after: "", spur: "", resultBytes: 0 };
  readonly #emit: (event: Event) => void;
  readonly #sidechains = new Map<unknown, string>();
  #last: Origin;
  #marks: string[] | undefined;

  /** `defaults` stands in for whatever the first records leave out. */
  constructor(defaults: Origin, emit: (event: Event) => void) {
    this.#last = defaults;
    this.#emit = emit;
  }

  /** Reads a line. False if it is unreadable, which an unknown kind of record is not. */
  read({ raw, decode }: Line): boolean {
    if (raw.endsWith("}") && (isBookkeeping(raw) || this.#skim(raw))) return true;
    const text = decode();
    const record = parseObject(text);
    if (record?.type === "user") {
      this.lead.resultBytes += raw ? resultsIn(raw).length : Buffer.byteLength(resultsIn(text));
    }
    if (record) this.#readRecord(record);
    return record !== undefined || text.trim() === "";
  }

  #skim(line: string): boolean {
    // Subagents that share a file can be told apart only by following every record.
    if (this.#sidechains.size > 0) return false;
    const id = skimSuccess(line);
    if (id !== undefined) {
      const call = this.pending.get(id);
      // Only the whole record tells who was driving, which a use of a skill needs.
      if (!call || call.kind === "skill") return false;
      const results = resultsIn(line);
      const output = call.kind === "edit" || call.kind === "other" ? "" : skimOutput(line, results);
      if (output === undefined) return false;
      this.pending.delete(id);
      this.lead.resultBytes += results.length;
      const { ending } = readSuccess({}, output);
      this.#emit(resultOf(call, ending, output));
      return true;
    }
    const { session, agent, cwd } = this.#last;
    const found = skimMessage(line, this.#marks ??= marksOf(this.#last));
    if (!found) return false;
    this.#last = { session, agent, cwd, at: found.at };
    this.#readAssistant(this.#last, found.message);
    return true;
  }

  #readRecord(record: JsonObject): void {
    const message = asObject(record.message);
    if (record.type === "assistant") {
      this.#readAssistant(this.#originOf(record), readMessage(message));
    } else if (record.type === "user") this.#readUser(this.#originOf(record), record, message);
    else if (record.type === "attachment") this.#readAttachment(record);
    else if (record.type === "system") {
      const origin = this.#originOf(record);
      if (record.subtype !== "compact_boundary") return;
      this.#emit({ ...origin, type: "compaction", transcript: undefined });
    }
  }

  #originOf(record: JsonObject): Origin {
    const last = this.#last;
    const session = asText(record.sessionId) ?? last.session;
    const agent = asText(record.agentId) ?? (record.isSidechain ? this.#sidechainOf(record) : "");
    const cwd = toForwardSlashes(asText(record.cwd) ?? last.cwd);
    if (session !== last.session || agent !== last.agent || cwd !== last.cwd) {
      this.#marks = undefined;
    }
    const at = Date.parse(asText(record.timestamp) ?? "") || last.at;
    return this.#last = { session, agent, cwd, at };
  }

  /** Early versions wrote all subagents into one file, told apart only by their chain of parents. */
  #sidechainOf(record: JsonObject): string {
    const agent = this.#sidechains.get(record.parentUuid) ??
      (record.parentUuid === null ? asText(record.uuid) : undefined) ?? "sidechain";
    this.#sidechains.set(record.uuid, agent);
    return agent;
  }

  #readAssistant({ session, agent, cwd, at }: Origin, message: Message): void {
    const { id, model, tokens } = message;
    for (const text of message.starred) {
      this.#emit({ type: "message", session, agent, cwd, at, id: id ?? `${session}@${at}`, text });
    }
    for (const { id, kind, tool, input } of message.calls) {
      const call = { type: "call" as const, session, agent, cwd, at, id, kind, tool, input };
      this.pending.set(id, call);
      this.#emit(call);
    }
    if (id === undefined || !tokens) return;
    // Results of parallel calls can come between the records of the message that made the calls.
    const isNext = id !== this.lead.after;
    this.#emit({
      type: "usage",
      session,
      agent,
      cwd,
      at,
      id,
      model,
      input: tokens.input,
      output: tokens.output,
      cacheRead: tokens.cacheRead,
      cacheWrite: tokens.cacheWrite,
      cacheWriteHour: tokens.cacheWriteHour,
      spur: isNext ? this.lead.spur : "",
      resultBytes: isNext ? this.lead.resultBytes : 0,
    });
    if (!isNext) return;
    this.lead.after = id;
    this.lead.spur = "";
    this.lead.resultBytes = 0;
  }

  #readUser(origin: Origin, record: JsonObject, message: JsonObject): void {
    const results = blocksOf(message.content).filter((block) => block.type === "tool_result");
    for (const block of results) {
      const id = asText(block.tool_use_id) ?? "";
      const call = this.pending.get(id);
      if (!call) continue;
      this.pending.delete(id);
      const { ending, output } = readResult(record, block);
      if (ending === "failed") this.lead.spur = "failure";
      const result = resultOf(call, ending, output);
      this.#emit(result);
      if (call.kind === "skill") this.#emit(calledUse(result, driverOf(asText(record.entrypoint))));
    }
    if (results.length > 0 || origin.agent !== "" || record.isCompactSummary) return;
    if (isFromAgent(textOf(message.content))) this.lead.spur = "woken";
    else if (record.isMeta) return;
    else this.lead.spur = "turn";
    this.#readPrompt(origin, record, record.origin, message.content);
  }

  /** A message that is typed in the middle of a turn is an attachment, not a user record. */
  #readAttachment(record: JsonObject): void {
    const { type, origin, prompt } = asObject(record.attachment);
    if (type === "queued_command") this.#readPrompt(this.#originOf(record), record, origin, prompt);
  }

  #readPrompt(origin: Origin, record: JsonObject, author: unknown, content: unknown): void {
    const text = textOf(content);
    const skill = typedSkill(text);
    if (skill) {
      // A fork gives the records that it copies a new `promptId`.
      const turn = asText(record.turnPromptId ?? record.promptId ?? record.uuid);
      this.#emit(typedUse(origin, skill, turn, driverOf(asText(record.entrypoint))));
    }
    if ((asObject(author).kind ?? "human") !== "human" || !isTyped(text)) return;
    this.#emit({ ...origin, type: "prompt", id: asText(record.uuid), text });
  }
}

// Spelled out because spreading is several times slower, and this runs for every call in a history.
function resultOf(call: Call, ending: Ending, output: string): ResultEvent {
  const { session, agent, cwd, at, id, kind, tool, input } = call;
  return { type: "result", session, agent, cwd, at, id, kind, tool, input, ending, output };
}

function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return blocksOf(content).flatMap((block) => asText(block.text) ?? []).join("\n");
}

function readResult(record: JsonObject, block: JsonObject): { ending: Ending; output: string } {
  const text = textOf(block.content);
  if (block.is_error !== true) return readSuccess(asObject(record.toolUseResult), text);
  if (record.toolCallEnded !== undefined) return { ending: "unfinished", output: "" };
  const result = readError(text);
  if (result.ending !== "failed") return result;
  return record.toolDenialKind !== undefined || isUnmarkedRefusal(record, text)
    ? { ending: "refused", output: "" }
    : result;
}

/** Early in 2.0, a refusal was only the person's own words. Unsure whose they are, we keep none. */
function isUnmarkedRefusal(record: JsonObject, text: string): boolean {
  const patch = /^2\.0\.(\d+)$/.exec(asText(record.version) ?? "")?.[1];
  return Number(patch) < 37 && !/\n|: |error|fail|not found|denied|exit code/i.test(text);
}
