/** What each record of a transcript means, given those before it. */

import type {
  Call,
  CallEvent,
  Ending,
  Event,
  Origin,
  ResultEvent,
  SessionEvent,
  TypedEvent,
} from "../base/event.ts";
import { asObject, asText, type JsonObject } from "../base/json.ts";
import { blocksOf, type Message, readMessage, textOf } from "./message.ts";
import {
  attachmentContext,
  callProvenance,
  type Context,
  pictureContext,
  promptContext,
  resultProvenance,
  turnCause,
} from "./provenance.ts";
import { calledUse, driverOf, typedSkill, typedUse } from "./skill_use.ts";
import { contentOf, isFromAgent, isRefusedByPerson, isTyped, readResult } from "./tools.ts";
import { readTypedText } from "./typed_text.ts";
import { RANDOM_ID, type SinceMessage, usageEvents } from "./usage_events.ts";

/**
 * A kind of event, or a detail: `starred` is the messages that have a ★, `rewrite` is the
 * content of calls, and `branch` and `provenance` are those fields of calls and results.
 */
export type Wanted = Event["type"] | "starred" | "rewrite" | "branch" | "provenance";

/** Turns parsed records into the events that are wanted, and pairs each result with its call. */
export abstract class RecordReader {
  /** Calls that have no result yet, by id. */
  readonly pending = new Map<string, Call & Pick<CallEvent, "wholeFile">>();
  /** The next message carries this, so that it counts once when a fork copies that message. */
  readonly sinceMessage: SinceMessage = { spur: "", resultBytes: 0 };
  readonly #onEvent: (event: Event) => void;
  protected readonly wants: Partial<Record<Wanted, boolean>>;
  /** The end of the turn, unless the model goes on. */
  #stop: SessionEvent | undefined;
  #heldBack = false;
  #lineResultBytes = 0;

  constructor(onEvent: (event: Event) => void, wanted: readonly Wanted[]) {
    this.#onEvent = onEvent;
    this.wants = Object.fromEntries(wanted.map((kind) => [kind, true]));
  }

  /** Emits the last turn's `stop`, which no later turn follows. */
  finish(): void {
    if (this.#stop) this.emit(this.#stop);
    this.#stop = undefined;
  }

  protected emit(event: Event): void {
    if (this.wants[event.type]) this.#onEvent(event);
  }

  protected emitContext(origin: Origin, shown: readonly Context[]): void {
    for (const each of shown) this.emit({ ...origin, type: "context", ...each });
  }

  protected readAssistant(origin: Origin, record: JsonObject): void {
    const body = asObject(record.message);
    const message = readMessage(record);
    const first = asText(record.requestSessionId ?? record.sessionId);
    if (first && this.wants.link) this.emit({ ...origin, type: "link", to: "session", id: first });
    const id = message.id ?? asText(record.uuid) ?? "";
    for (const text of message.texts) {
      const isWanted = this.wants.message || this.wants.starred && text.includes("★");
      if (isWanted && text) this.#onEvent({ ...origin, type: "message", id, text });
    }
    const text = message.texts.join("\n");
    if (text && origin.agent === "" && this.wants.stop) {
      const closes = body.stop_reason !== "tool_use" && message.model !== "<synthetic>" &&
        !record.isApiErrorMessage;
      const ended = {
        transcript: undefined,
        closing: { turn: RANDOM_ID.test(id) ? id : asText(record.uuid) ?? id, text },
        unsettled: this.#heldBack,
        ...this.#heldBack && { heldBack: true },
      };
      this.#stop = closes ? { ...origin, type: "stop", ...ended } : undefined;
    }
    this.readMessage(origin, message, asText(record.gitBranch));
  }

  protected readMessage(origin: Origin, message: Message, branch?: string): void {
    const { session, agent, cwd, at } = origin;
    const { id } = message;
    for (const { id: callId, kind, tool, input, block, wholeFile } of message.calls) {
      const call: CallEvent = {
        type: "call",
        session,
        agent,
        cwd,
        at,
        id: callId,
        kind,
        tool,
        input,
      };
      if (block && this.wants.rewrite) {
        Object.assign(call, contentOf(kind, block.input));
      }
      // An edit's record is parsed for its content anyway, and another call's only when asked.
      if (branch && (this.wants.branch || call.rewrite !== undefined)) call.branch = branch;
      if (block && this.wants.provenance) call.provenance = callProvenance(block, input, id ?? "");
      if (wholeFile) call.wholeFile = wholeFile;
      this.emitCallStep(call);
    }
    for (const event of usageEvents(origin, message, this.sinceMessage)) this.emit(event);
  }

  /** Notes the size of the results on the line that is being read. */
  protected countResults(bytes: number): void {
    this.sinceMessage.resultBytes += this.#lineResultBytes = bytes;
  }

  protected emitCallStep(event: CallEvent | ResultEvent): void {
    if (event.type === "call") this.pending.set(event.id!, event);
    else {
      const path = this.pending.get(event.id!)?.wholeFile;
      if (path && event.ending === "ok") {
        (this.sinceMessage.wholeReads ??= []).push({ path, bytes: this.#lineResultBytes });
      }
      this.pending.delete(event.id!);
    }
    if (event.agent === "") this.#stop = undefined;
    if (event.agent === "" && event.type === "call") this.sinceMessage.interrupted = false;
    this.emit(event);
  }

  protected readUser(origin: Origin, record: JsonObject): void {
    const { content } = asObject(record.message);
    const results = blocksOf(content).filter((block) => block.type === "tool_result");
    for (const block of results) this.#readResult(origin, record, block);
    // What a subagent is told was written by its parent.
    if (results.length > 0 || origin.agent !== "") return;
    const text = textOf(content);
    if (record.isCompactSummary) return this.emitContext(origin, [{ source: "summary", text }]);
    const by = turnCause(record, text);
    if (by) {
      if (by === "interrupt") [this.#stop, this.sinceMessage.interrupted] = [undefined, true];
      this.finish();
      this.#heldBack = by === "hook";
      this.emit({ ...origin, type: "turn", by });
    }
    if (by !== "hook" && by !== "interrupt") {
      this.emitContext(origin, promptContext(record.origin, content));
    }
    if (isFromAgent(text)) this.sinceMessage.spur = "woken";
    else if (record.isMeta) return;
    else this.sinceMessage.spur = "turn";
    this.#readPrompt(origin, record, record.origin, content);
    this.#readTyped(origin, record.uuid, "turn", text, record);
  }

  #readResult(origin: Origin, record: JsonObject, block: JsonObject): void {
    const id = asText(block.tool_use_id) ?? "";
    const call = this.pending.get(id);
    // The model saw a result even if its call lies before the place where this reading began.
    if (!call && !this.wants.provenance) return;
    const [details, text] = [asObject(record.toolUseResult), textOf(block.content)];
    const { ending, output } = readResult(record, block, text);
    if (ending === "failed") this.sinceMessage.spur = "failure";
    const result = resultOf(
      call ?? { ...origin, id, kind: "other", tool: "", input: "" },
      ending,
      output,
    );
    if (this.wants.provenance) result.provenance = resultProvenance(details, text, origin.at);
    this.emitCallStep(result);
    if (ending === "refused" && origin.agent === "" && isRefusedByPerson(text)) {
      this.sinceMessage.interrupted = true;
      this.#readTyped(origin, record.uuid ?? id, "refusal", output, {});
    }
    if (call?.kind === "skill") this.emit(calledUse(result, driverOf(asText(record.entrypoint))));
    this.emitContext(origin, pictureContext(block.content));
    const subagent = asText(details.agentId);
    if (subagent) this.emit({ ...origin, type: "link", to: "subagent", id: subagent });
  }

  protected readAttachment(origin: Origin, record: JsonObject): void {
    const attachment = asObject(record.attachment);
    const { type, origin: author, prompt } = attachment;
    // A message that is typed in the middle of a turn is an attachment, not a user record.
    if (type !== "queued_command") return this.emitContext(origin, attachmentContext(attachment));
    if (origin.agent === "") this.emitContext(origin, promptContext(author, prompt));
    this.#readPrompt(origin, record, author, prompt);
    this.#readTyped(origin, record.uuid, "queued", textOf(prompt), attachment);
  }

  #readTyped(
    origin: Origin,
    uuid: unknown,
    source: TypedEvent["source"],
    raw: string,
    fields: JsonObject,
  ): void {
    const typed = this.wants.typed && origin.agent === "" && readTypedText(raw, fields);
    if (!typed) return;
    const id = asText(uuid) ?? `${origin.session}@${origin.at}`;
    const { interrupted = false } = this.sinceMessage;
    this.sinceMessage.interrupted = false;
    this.emit({ ...origin, type: "typed", id, source, interrupted, ...typed });
  }

  #readPrompt(origin: Origin, record: JsonObject, author: unknown, content: unknown): void {
    const text = textOf(content);
    const skill = typedSkill(text);
    if (skill) {
      // A fork gives the records that it copies a new `promptId`.
      const turn = asText(record.turnPromptId ?? record.promptId ?? record.uuid);
      this.emit(typedUse(origin, skill, turn, driverOf(asText(record.entrypoint))));
    }
    if ((asObject(author).kind ?? "human") !== "human" || !isTyped(text)) return;
    this.emit({ ...origin, type: "prompt", id: asText(record.uuid), text });
  }
}

// Spelled out because spreading is several times slower, and this runs for every call in a history.
export function resultOf(call: Call, ending: Ending, output: string): ResultEvent {
  const { session, agent, cwd, at, id, kind, tool, input } = call;
  return { type: "result", session, agent, cwd, at, id, kind, tool, input, ending, output };
}
