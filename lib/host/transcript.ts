/** Turning the lines of a transcript, from any version of the host, into events. */

import type { Event, Origin } from "../base/event.ts";
import { asObject, asText, type JsonObject, parseObject } from "../base/json.ts";
import { toForwardSlashes } from "../base/paths.ts";
import { CONTEXT_ATTACHMENT, resultProvenance } from "./provenance.ts";
import { RecordReader, resultOf, type Wanted } from "./records.ts";
import {
  isBookkeeping,
  isNoError,
  marksOf,
  mayNestUsage,
  messageIn,
  resultsIn,
  skimMessage,
  skimOutput,
  skimSuccess,
  timeOf,
} from "./skim.ts";
import { readSuccess } from "./tools.ts";
import { progressUsage } from "./usage_events.ts";

export type { Wanted } from "./records.ts";

/** The kinds that the index is made of. Most of their lines are skimmed, not parsed. */
export const INDEXED: readonly Wanted[] = ["call", "result", "prompt", "use", "usage", "starred"];

/** One line of a transcript. It is valid only while it is being read. */
export interface Line {
  /** Its bytes as Latin-1, which is enough to find ASCII in it. Empty if it is not to be skimmed. */
  raw: string;
  decode(): string;
}

/** Every kind of record that the host writes has one of these keys. */
const HOST_KEY = /"(?:sessionId|uuid|leafUuid|messageId)"/;

const encoder = new TextEncoder();

/** Reads one transcript, line by line. A line is parsed only if skimming cannot give what is wanted. */
export class TranscriptReader extends RecordReader {
  /** Lines that were damaged or too long. An unknown kind of record is neither. */
  skippedLines = 0;
  /** Whether any line so far looked like one of the host's. */
  isRecognised = false;
  readonly #sidechains = new Map<unknown, string>();
  #last: Origin;
  #marks: string[] | undefined;

  /** `defaults` stands in for whatever the first records leave out. */
  constructor(defaults: Origin, onEvent: (event: Event) => void, wanted = INDEXED) {
    super(onEvent, wanted);
    this.#last = defaults;
  }

  read({ raw, decode }: Line): void {
    this.isRecognised ||= HOST_KEY.test(raw || decode());
    if (raw.endsWith("}") && this.#skim(raw)) return;
    const text = decode();
    const record = parseObject(text);
    if (!record) return text.trim() ? this.skip() : undefined;
    if (record.type === "assistant") this.readAssistant(this.#originOf(record), record);
    else if (record.type === "attachment") {
      const isContext = !!this.wants.context && CONTEXT_ATTACHMENT.test(text);
      if (isContext || asObject(record.attachment).type === "queued_command") {
        this.readAttachment(this.#originOf(record), record);
      }
    } else if (record.type === "user") {
      this.countResults(raw ? resultsIn(raw).length : encoder.encode(resultsIn(text)).length);
      this.readUser(this.#originOf(record), record);
    } else if (record.type === "progress") {
      if (asObject(asObject(record.data).message).type !== "assistant") return;
      for (const event of progressUsage(this.#originOf(record), record)) this.emit(event);
    } else if (record.type === "system") {
      const origin = this.#originOf(record);
      if (record.subtype !== "compact_boundary") return;
      this.emit({ ...origin, type: "compaction", transcript: undefined });
    }
  }

  /** Counts a line that cannot be read. */
  skip(): void {
    this.skippedLines++;
    this.emitContext(this.#last, [{ source: "unreadable", text: "" }]);
  }

  /** True if all that is wanted of a line was had without parsing it. */
  #skim(line: string): boolean {
    const wants = this.wants;
    const start = messageIn(line);
    if (start === undefined) {
      return isBookkeeping(line) &&
        !(wants.context && CONTEXT_ATTACHMENT.test(line) || wants.usage && mayNestUsage(line));
    }
    // Subagents that share a file can be told apart only by following every record.
    if (this.#sidechains.size > 0) return false;
    const wantsSources = wants.context || wants.link || wants.provenance;
    const success = skimSuccess(line, start);
    if (success) {
      const { id, results } = success;
      const call = this.pending.get(id);
      // Only the whole record tells who was driving, which a use of a skill needs.
      if (!call || call.kind === "skill") return false;
      // An edit's record has the whole file, and shows the model nothing but its own words.
      if (wantsSources && call.kind !== "edit") return false;
      const needsOutput = call.kind !== "edit" && call.kind !== "other" &&
        (wants.result || !isNoError(results));
      const output = needsOutput ? skimOutput(line, results) : "";
      if (output === undefined) return false;
      this.countResults(results.length);
      const result = resultOf(call, readSuccess({}, output).ending, output);
      if (wants.provenance) result.provenance = resultProvenance({}, "", timeOf(line) || call.at);
      this.emitCallStep(result);
      return true;
    }
    if (wantsSources) return false;
    const { session, agent, cwd } = this.#last;
    const needsInput = !!(wants.call || wants.result);
    const found = skimMessage(line, start, this.#marks ??= marksOf(this.#last), needsInput);
    if (!found) return false;
    const [call] = found.message.calls;
    const hasContent = wants.rewrite && (call?.kind === "edit" || call?.kind === "mcp");
    if (call ? hasContent || wants.branch : wants.message || wants.stop) return false;
    this.#last = { session, agent, cwd, at: found.at };
    this.readMessage(this.#last, found.message);
    return true;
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
}
