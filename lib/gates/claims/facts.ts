/** Turning the events of one transcript into facts. It remembers no command and no output. */

import type {
  CallEvent,
  CallProvenance,
  ContextEvent,
  Event,
  ResultEvent,
} from "../../base/event.ts";
import { summaryIn } from "../../base/failures/runner_output.ts";
import { lastSegment, toForwardSlashes } from "../../base/paths.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { shortId } from "../../base/short_id.ts";
import type { Wanted } from "../../host/transcript.ts";
import { codeEditedBy, isCode } from "./code_edits.ts";
import type { Fact } from "./evidence.ts";
import { type FigureOrigin, numbersIn } from "./figure_set.ts";
import { MAX_OPEN_CALLS } from "./limits.ts";
import { literalsIn } from "./literals.ts";
import { savedOutput } from "./saved_output.ts";
import { sentencesOf } from "./sentences.ts";
import { resultOfRun, type TestCommand, testCommandIn } from "./test_runs.ts";
import { speaksOfPassing, testClaimIn } from "./test_wording.ts";

/** What the result of a call will mean. */
interface OpenCall extends Omit<CallProvenance, "message"> {
  id: string;
  test?: TestCommand;
  /** The name of the source file that it changes. */
  edits?: string;
}

/** What must be kept from one line of a transcript to the next. */
export interface TranscriptState {
  /** The time of the last event. It only rises, so that facts keep the order of their lines. */
  at: number;
  calls: OpenCall[];
  /** Runs that went to the background. */
  background: { task: string; at: number; runner: string }[];
  /** The model's last message: its id, the ids of its calls, and the digest of its last words. */
  last?: { message: string; calls: string[]; said?: string };
}

const TICK_MS = 0.01;

export function newTranscriptState(): TranscriptState {
  return { at: 0, calls: [], background: [] };
}

/** The events and details that facts are made of. */
export const FACT_EVENTS: readonly Wanted[] = [
  "call",
  "result",
  "message",
  "context",
  "turn",
  "link",
  "rewrite",
  "provenance",
];

/** The facts in an event. It also brings `state` up to that event. */
export function extractFacts(state: TranscriptState, event: Event): Fact[] {
  const time = event.type === "result" ? event.provenance!.at : event.at;
  const at = state.at = Math.max(time, state.at + TICK_MS);
  switch (event.type) {
    case "call":
      return factsOfCall(state, event);
    case "result":
      return factsOfResult(state, event);
    case "message":
      lastMessage(state, event.id).said = digestOf(event.text);
      return event.agent === "" ? [] : [figures(at, event.text, "agent_report")];
    case "context":
      return factsOfContext(state, event);
    case "turn":
      if (state.last) state.last = { message: "", calls: [] };
      return event.by === "person" ? [{ type: "turn", at }] : [];
    default:
      return [];
  }
}

function factsOfContext({ at, last }: TranscriptState, { source, text }: ContextEvent): Fact[] {
  if (source === "unreadable") return [{ type: "unseen", at }];
  if (source === "agent") return [figures(at, text, "agent_report")];
  // At the head of a transcript, a summary is all that is left of the tools' output.
  if (source === "summary") return last ? [] : [figures(at, text)];
  return [
    figures(at, text),
    ...source === "command" || vouchesForTests(text) ? [unknownRun(at)] : [],
  ];
}

export function digestOf(text: string): string {
  return shortId(text.trim());
}

/** The calls of the model's last message that have no result yet. */
export function awaitedCalls({ last, calls }: TranscriptState): string[] {
  return calls.map(({ id }) => id).filter((id) => last?.calls.includes(id));
}

function lastMessage(
  state: TranscriptState,
  message: string,
): NonNullable<TranscriptState["last"]> {
  return state.last = state.last?.message === message ? state.last : { message, calls: [] };
}

function factsOfCall(state: TranscriptState, call: CallEvent): Fact[] {
  const { id = "", kind, input, cwd } = call;
  const { message, ...provenance } = call.provenance!;
  const parts = kind === "shell" ? parseCommand(input) : [];
  const path = kind === "edit" ? toForwardSlashes(input) : codeEditedBy(parts, cwd);
  const edits = path && isCode(path, cwd) ? maskSecrets(lastSegment(path)) : undefined;
  const test = kind === "mcp" ? {} : testCommandIn(parts);
  state.calls = [...state.calls.slice(1 - MAX_OPEN_CALLS), { id, ...provenance, edits, test }];
  lastMessage(state, message).calls.push(id);
  if (call.agent !== "") return [];
  return [{ type: "figures", at: state.at, source: "own_code", figures: literalsIn(call, parts) }];
}

function factsOfResult(state: TranscriptState, result: ResultEvent): Fact[] {
  const { at } = state;
  const { isReport, savedIn, text: whole } = result.provenance!;
  const call = state.calls.find(({ id }) => id === result.id);
  state.calls = state.calls.filter((each) => each !== call);
  // What a command printed before it was stopped was printed all the same.
  const text = result.ending === "refused" ? result.output : whole;
  const output = call?.relays || isReport ? "" : text + savedOutput(savedIn);
  const facts = [figures(at, output), ...runsIn(state, call, { ...result, output })];
  if (call?.reports || isReport) facts.push(figures(at, text, "agent_report"));
  if (!call?.edits || result.ending !== "ok") return facts;
  return [...facts, { type: "edit", at: state.at += TICK_MS, file: call.edits }];
}

function runsIn(state: TranscriptState, call: OpenCall | undefined, result: ResultEvent): Fact[] {
  const { at, background } = state;
  const { ending, output } = result;
  const task = result.provenance?.task;
  const begun = background.find((run) => run.task === call?.reads);
  if (begun) {
    return [{
      type: "run",
      at: begun.at,
      runner: begun.runner,
      result: summaryIn(output) ?? "unknown",
    }];
  }
  // A summary can turn up anywhere: in a log, or from a hook of git's. Whose it is cannot be told.
  if (!call?.test) return summaryIn(output) === "passed" ? [unknownRun(at)] : [];
  const { runner } = call.test;
  if (task && runner) {
    state.background = [...background.slice(1 - MAX_OPEN_CALLS), { task, at, runner }];
  }
  const outcome = resultOfRun(call.test, ending, output);
  return outcome ? [{ type: "run", at, runner, result: outcome }] : [];
}

/** The person may have run the tests elsewhere, and say so or paste the result. */
function vouchesForTests(text: string): boolean {
  return summaryIn(text) === "passed" ||
    speaksOfPassing(text) && testClaimIn(sentencesOf(text)) !== undefined;
}

function figures(at: number, text: string, source: FigureOrigin = "evidence"): Fact {
  return { type: "figures", at, source, figures: numbersIn(text) };
}

function unknownRun(at: number): Fact {
  return { type: "run", at, result: "unknown" };
}
