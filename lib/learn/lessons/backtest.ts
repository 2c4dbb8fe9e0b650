/** What a trigger would have done to the calls in the index. It runs the hooks' own matching. */

import type { ToolKind } from "../../base/event.ts";
import { BACKTEST_CALLS, MAX_INTERRUPTED_SHARE } from "../../base/limits.ts";
import type { Store } from "../../store/store.ts";
import { lastCall } from "../history/calls.ts";
import type { CallOutcome } from "../history/indexed_call.ts";
import { unquoted, WORD } from "../triggers/match_input.ts";
import { listsOf, type Triggers } from "./lesson.ts";
import { match } from "./match.ts";

export interface Backtest {
  /** Past failures that the trigger would have met. */
  caught: number;
  /** Successful calls that it would have interrupted. */
  interrupted: number;
}

/** Command and tool triggers to try. */
export interface Trial {
  triggers: Triggers;
  /** Only this project's calls count. */
  project?: string;
  /** What counts as caught. By default, any failure. */
  target?: { signature: string } | "refusals";
  /** It is a guard, which leaves alone the calls that only inspect. */
  stopping?: boolean;
  /** Only calls indexed after this one count. */
  after?: number;
}

interface Row {
  kind: ToolKind;
  tool: string;
  input: string;
  outcome: CallOutcome;
  signature: string | null;
  project: string;
}

interface Run extends Trial {
  result: Backtest;
}

// Past this many, looking for each program in SQLite costs more than fetching every command.
const MOST_PROGRAMS = 12;
const CALLS_PER_FETCH = 2000;
/** A call's input as `unquoted` gives it. */
const UNQUOTED = String.raw`replace(replace(replace(input, '"', ''), '''', ''), '\', '')`;

/** Whether at most one in ten of the calls that a trigger met was a good one. */
export function passes({ caught, interrupted }: Backtest): boolean {
  return interrupted <= (caught + interrupted) * MAX_INTERRUPTED_SHARE;
}

/** The result of each trial, over the calls indexed up to `upTo`. */
export function backtest(
  store: Store,
  trials: readonly Trial[],
  upTo = lastCall(store),
): Backtest[] {
  const runs = trials.map((trial): Run => ({ ...trial, result: { caught: 0, interrupted: 0 } }));
  for (const [after, group] of Map.groupBy(runs, (run) => run.after ?? 0)) {
    const needs = group.flatMap((run) =>
      listsOf(run.triggers).flatMap(([{ moment, requiredWords }, values]) =>
        values.filter((value) => ["call", "mcp"].includes(moment(value))).map((value) => ({
          run,
          words: requiredWords?.(value) ?? [],
        }))
      )
    );
    const byProgram = Map.groupBy(needs, ({ words }) => words[0]?.match(WORD)?.[0] ?? "");
    const anyCall = byProgram.get("")?.map(({ run }) => run);
    const programs = [...byProgram.keys()].filter(Boolean);
    const named = wholeWords(programs);
    for (const call of callsNear(store, anyCall ? undefined : programs, after, upTo)) {
      const text = unquoted(call.input);
      const names = text.match(named);
      if (!names && !anyCall) continue;
      const near = new Set(anyCall);
      for (const name of names ?? []) {
        for (const { run, words } of byProgram.get(name) ?? []) {
          if (tallyOf(call, run) && words.every((word) => text.includes(word))) near.add(run);
        }
      }
      for (const run of near) {
        const tally = tallyOf(call, run);
        if (tally && match(run.triggers, { call, stopping: run.stopping })) run.result[tally]++;
      }
    }
  }
  return runs.map(({ result }) => result);
}

/** Finds those of a text's `WORD`s that are among `words`, without making a string of each other. */
function wholeWords(words: readonly string[]): RegExp {
  const letter = WORD.source.slice(0, -1);
  return new RegExp(`(?<!${letter})(?:${words.map(RegExp.escape).join("|")})(?!${letter})`, "g");
}

/** The commands that may name one of `programs`, or without those all calls. */
function* callsNear(
  store: Store,
  programs: string[] | undefined,
  after: number,
  upTo: number,
): Generator<Row> {
  if (programs?.length === 0) return;
  const named = programs && programs.length <= MOST_PROGRAMS ? programs : [];
  const namesOne = named.map(() => "instr(text, ?)").join(" OR ");
  // With or without quotes, a name's letters come in order. Looking for that is far quicker.
  const letters = named.length === 1 ? [`*${[...named[0]!].join("*")}*`] : [];
  const tests = [
    "seq > ? AND seq <= ? AND outcome != 'unfinished'",
    ...programs ? ["kind = 'shell'"] : [],
    ...letters.map(() => "input GLOB ?"),
    ...namesOne ? [`(SELECT ${namesOne} FROM (SELECT ${UNQUOTED} AS text))`] : [],
  ];
  // Rows cross from SQLite much faster as one JSON text than as objects.
  const sql = `
    SELECT json_group_array(json_array(kind, tool, input, outcome, signature, project)) AS calls
    FROM calls JOIN places ON places.id = place
    WHERE ${tests.join(" AND ")}`;
  for (let from = Math.max(after, upTo - BACKTEST_CALLS); from < upTo; from += CALLS_PER_FETCH) {
    const bounds = [from, Math.min(from + CALLS_PER_FETCH, upTo)];
    const { calls } = store.get<{ calls: string }>(sql, ...bounds, ...letters, ...named)!;
    for (const [kind, tool, input, outcome, signature, project] of JSON.parse(calls)) {
      yield { kind, tool, input, outcome, signature, project };
    }
  }
}

/** What a match on this call would count as, if anything. */
function tallyOf(row: Row, { project, target }: Trial): keyof Backtest | undefined {
  if (project !== undefined && project !== row.project) return undefined;
  if (row.outcome === "ok" || row.outcome === "unclear") return "interrupted";
  const isTarget = target === "refusals"
    ? row.outcome === "refused"
    : target
    ? row.signature === target.signature
    : row.outcome === "failed";
  return isTarget ? "caught" : undefined;
}
