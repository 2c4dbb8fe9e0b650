/** Turning what one transcript shows into facts. It remembers no command and no output. */

import { lastSegment, toForwardSlashes } from "../../base/paths.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import type { Part } from "../../base/shell/part.ts";
import { shortId } from "../../base/short_id.ts";
import type { SightedCall, SightedResult, TranscriptEntry } from "../../host/sightings.ts";
import { codeEditedBy, isCode } from "./code_edits.ts";
import type { Fact } from "./evidence.ts";
import { type FigureOrigin, numbersIn } from "./figure_set.ts";
import { MAX_OPEN_CALLS } from "./limits.ts";
import { literalsIn } from "./literals.ts";
import { summaryIn } from "./runner_output.ts";
import { savedOutput } from "./saved_output.ts";
import { sentencesOf } from "./sentences.ts";
import { resultOfRun, type TestCommand, testCommandIn } from "./test_runs.ts";
import { speaksOfPassing, testClaimIn } from "./test_wording.ts";

/** What the result of a call will mean. */
interface OpenCall extends Pick<SightedCall, "id" | "relays" | "reports" | "reads"> {
  test?: TestCommand;
  /** The name of the source file that it changes. */
  edits?: string;
}

/** What must be kept from one line of a transcript to the next. */
export interface TranscriptState {
  /** The time of the last sighting. It only rises, so that facts keep the order of their lines. */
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

/** The facts in a sighting. */
export function extractFacts(witness: TranscriptState, seen: TranscriptEntry): Fact[] {
  const at = witness.at = Math.max(seen.at ?? 0, witness.at + TICK_MS);
  switch (seen.type) {
    case "call":
      return factsOfCall(witness, seen.call, seen);
    case "result":
      return factsOfResult(witness, seen.result);
    case "said":
      lastMessage(witness, seen.id).said = digestOf(seen.text);
      return seen.agent === "" ? [] : [figures(at, seen.text, "hearsay")];
    case "hearsay":
      return [figures(at, seen.text, "hearsay")];
    case "given":
      return [
        figures(at, seen.text),
        ...seen.ran || vouchesForTests(seen.text) ? [unknownRun(at)] : [],
      ];
    case "summary":
      // At the head of a transcript it is all that is left of the tools' output.
      return witness.last ? [] : [figures(at, seen.text)];
    case "turn":
      if (witness.last) witness.last = { message: "", calls: [] };
      return seen.by === "person" ? [{ type: "turn", at }] : [];
    case "unseen":
      return [{ type: "unseen", at }];
    default:
      return [];
  }
}

export function digestOf(text: string): string {
  return shortId(text.trim());
}

/** The calls of the model's last message that have no result yet. */
export function awaitedCalls({ last, calls }: TranscriptState): string[] {
  return calls.map(({ id }) => id).filter((id) => last?.calls.includes(id));
}

function lastMessage(
  witness: TranscriptState,
  message: string,
): NonNullable<TranscriptState["last"]> {
  return witness.last = witness.last?.message === message ? witness.last : { message, calls: [] };
}

function factsOfCall(
  witness: TranscriptState,
  call: SightedCall,
  { agent, cwd }: TranscriptEntry,
): Fact[] {
  const parts = call.kind === "shell" ? parseCommand(call.input) : [];
  witness.calls = [...witness.calls.slice(1 - MAX_OPEN_CALLS), expect(call, parts, cwd)];
  lastMessage(witness, call.message).calls.push(call.id);
  if (agent !== "") return [];
  return [{
    type: "figures",
    at: witness.at,
    source: "own_code",
    figures: literalsIn(call, parts),
  }];
}

function expect(call: SightedCall, parts: readonly Part[], cwd: string): OpenCall {
  const { id, kind, input, relays, reports, reads } = call;
  const path = kind === "edit" ? toForwardSlashes(input) : codeEditedBy(parts, cwd);
  const edits = path && isCode(path, cwd) ? maskSecrets(lastSegment(path)) : undefined;
  return { id, relays, reports, reads, edits, test: kind === "mcp" ? {} : testCommandIn(parts) };
}

function factsOfResult(witness: TranscriptState, result: SightedResult): Fact[] {
  const { at } = witness;
  const call = witness.calls.find(({ id }) => id === result.id);
  witness.calls = witness.calls.filter((each) => each !== call);
  const output = call?.relays ? "" : result.output + savedOutput(result.savedIn);
  const facts = [figures(at, output), ...runsIn(witness, call, { ...result, output })];
  if (call?.reports) facts.push(figures(at, result.output, "hearsay"));
  if (!call?.edits || result.ending !== "ok") return facts;
  return [...facts, { type: "edit", at: witness.at += TICK_MS, file: call.edits }];
}

function runsIn(
  witness: TranscriptState,
  call: OpenCall | undefined,
  ended: SightedResult,
): Fact[] {
  const { at, background } = witness;
  const { ending, output, task } = ended;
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
    witness.background = [...background.slice(1 - MAX_OPEN_CALLS), { task, at, runner }];
  }
  const result = resultOfRun(call.test, ending, output);
  return result ? [{ type: "run", at, runner, result }] : [];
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
