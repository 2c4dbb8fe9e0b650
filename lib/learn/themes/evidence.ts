/** A theme's evidence as plain text, from which a person or a model can write a skill or a rule. */

import { isAboutCode } from "../../base/failures/failure.ts";
import { counted, dayOf, fitLines, oneLine, shorten } from "../../base/text.ts";
import type { Store } from "../../store/store.ts";
import type { PlacedCall } from "../history/calls.ts";
import { callText, doesWork, indent, outcomeEntry, pathOf } from "./call_text.ts";
import { matchStrength } from "./method/matcher.ts";
import type { Prompt } from "./method/prompt.ts";
import { stepsOfCall } from "./method/steps.ts";
import type { Theme } from "./method/theme.ts";
import { wordsOf } from "./method/words.ts";
import { type Occasion, occasionsOf } from "./occasions.ts";

/** In characters. Together they stay well below what the host shows of a command's output. */
const ROOM = { prompts: 6000, steps: 4000, run: 3800, failures: 2000 };
const LONGEST = { before: 110, quote: 120, list: 500 };
const RUNS = 3;
const FORMS_COMPARED = 12;
const FIX_WITHIN = 4;

const LEGEND = 'In a command, "…" stands for text that was left out. "ok" goes by the exit code, ' +
  "which a pipe can hide. Commands that only read files or git's state are not shown.";
const NO_CALLS =
  "No edit is on record after these prompts, and no command that does more than read.";

type Described = Pick<Theme, "steps" | "matcher">;

/** The prompts, what came before each, the usual steps, some whole runs, and the false starts. */
export function evidenceText(index: Store, theme: Described & { id: string }): string {
  const occasions = occasionsOf(index, theme.id);
  const runs = fullestRuns(occasions, theme);
  const sections = [
    ["Prompts, newest first:", ...promptEntries(occasions)],
    [
      "Usual steps, in order, each in a usual form that worked:",
      ...stepEntries(occasions, theme.steps),
    ],
    ["Other steps, with the number of sessions:", ...otherSteps(occasions, theme.steps)],
    ...runs.map(({ prompt, after }) => [
      `What the agent ran on ${dayOf(prompt.at)}, after ${quote(prompt.text, LONGEST.quote)}:`,
      ...fitLines(runEntries(after), ROOM.run),
    ]),
    [
      "False starts on other occasions:",
      ...falseStarts(occasions.filter((o) => !runs.includes(o))),
    ],
  ].filter(({ length }) => length > 1).map((lines) => lines.join("\n"));
  return [...sections, runs.length > 0 ? LEGEND : NO_CALLS].join("\n\n");
}

/** A prompt on one line, in quotes. */
export function quote(text: string, length: number): string {
  return `"${shorten(oneLine(text), length)}"`;
}

/** How a prompt came, if it was not simply the start of a turn. */
export function mannerOf({ source, interrupted }: Prompt): string | undefined {
  if (source === "refusal") return "refusing a call";
  return interrupted ? "after interrupting" : source === "queued" ? "mid-turn" : undefined;
}

function promptEntries(occasions: readonly Occasion[]): string[] {
  const alike = Map.groupBy(occasions, ({ prompt }) => oneLine(prompt.text).toLowerCase());
  const entries = Array.from(alike.values(), (same) => {
    const { prompt, before } = same[0]!;
    const facts = [
      dayOf(prompt.at),
      mannerOf(prompt),
      same.length > 1 && `the last of ${same.length} times`,
    ];
    const last = before.filter(doesWork).slice(-2)
      .map((call) => `\n    just before: ${shorten(oneLine(callText(call)), LONGEST.before)}`);
    return `  ${facts.filter(Boolean).join(", ")}: "${indent(prompt.text, 6)}"` +
      [...new Set(last)].join("");
  });
  return fitLines(entries, ROOM.prompts);
}

function stepEntries(occasions: readonly Occasion[], steps: readonly string[]): string[] {
  const observed = occasions.filter(({ prompt }) => !prompt.unobserved);
  const shown = new Set<PlacedCall>();
  const entries = steps.map((step) => {
    const having = observed.filter(({ prompt }) => prompt.steps.includes(step));
    const forms = having.slice(0, FORMS_COMPARED).flatMap(({ after }) => {
      const taking = after.filter((call) =>
        call.kind !== "skill" && stepsOfCall(call).includes(step)
      );
      return taking.find(isOk) ?? taking.find(exitedWithZero) ?? [];
    });
    // Where a step always prints noise, the one clean run may be the one that skipped its checks.
    const worked = forms.some(isOk)
      ? mostUsual([...forms.filter(isOk), ...forms.filter((call) => !isOk(call))])
      : undefined;
    const heading = `  ${step}, after ${having.length} of ${counted(observed.length, "prompt")}`;
    if (!worked) return /^(?:skill|edit):/.test(step) ? heading : `${heading}, not seen to work`;
    if (shown.has(worked)) return `${heading}, in a command above`;
    shown.add(worked);
    return `${heading}\n    ${indent(callText(worked), 6)}`;
  });
  return fitLines(entries, ROOM.steps);
}

function isOk({ outcome }: PlacedCall): boolean {
  return outcome === "ok";
}

function exitedWithZero({ outcome, failedBy }: PlacedCall): boolean {
  return outcome === "unclear" && failedBy !== "exit";
}

/** The first call with the fewest flags that no other has. A skill must not copy a one-off `--force`. */
function mostUsual(calls: readonly PlacedCall[]): PlacedCall | undefined {
  const flags = calls.map(({ input }) => new Set(input.match(/(?<= )--?[a-z][\w-]*/gi)));
  const oneOffs = flags.map((own) =>
    [...own].filter((flag) => !flags.some((other) => other !== own && other.has(flag))).length
  );
  return calls[oneOffs.indexOf(Math.min(...oneOffs))];
}

/** Steps that worked in several sessions and are not typical, such as those late in a long turn. */
function otherSteps(occasions: readonly Occasion[], usual: readonly string[]): string[] {
  const sessions = new Map<string, Set<string>>();
  for (const { prompt, after } of occasions) {
    const worked = after.filter((call) => isOk(call) && doesWork(call));
    for (const step of worked.flatMap(stepsOfCall)) {
      sessions.getOrInsertComputed(step, () => new Set()).add(prompt.session);
    }
  }
  const recurring = [...sessions].filter(([step, { size }]) => size > 1 && !usual.includes(step))
    .sort(([, a], [, b]) => b.size - a.size).map(([step, { size }]) => `${step} (${size})`);
  return recurring.length > 0 ? [`  ${shorten(oneLine(recurring.join(", ")), LONGEST.list)}`] : [];
}

/** The occasions that are most like the theme in steps and words, one from a session. */
function fullestRuns(occasions: readonly Occasion[], { steps, matcher }: Described): Occasion[] {
  const likeness = ({ prompt }: Occasion): number =>
    (1 + steps.filter((step) => prompt.steps.includes(step)).length) *
    Math.min(matchStrength(wordsOf(prompt.text), matcher), 1.5);
  const ranked = occasions.filter(({ after }) => after.some(doesWork))
    .sort((a, b) => likeness(b) - likeness(a));
  const bySession = Map.groupBy(ranked, ({ prompt }) => prompt.session);
  return Array.from(bySession.values(), ([best]) => best!).slice(0, RUNS);
}

/** A line a call, but one for a row of edits, and none for a command that only looks. */
function runEntries(calls: readonly PlacedCall[]): string[] {
  const isEdit = ({ kind, outcome }: PlacedCall): boolean => kind === "edit" && outcome === "ok";
  const rows: PlacedCall[][] = [];
  for (const call of calls.filter(doesWork)) {
    const row = rows.at(-1);
    if (row && isEdit(call) && isEdit(row[0]!)) row.push(call);
    else rows.push([call]);
  }
  return rows.map((row, at) =>
    isEdit(row[0]!)
      ? shorten(`  edited: ${[...new Set(row.map(pathOf))].join(", ")}`, LONGEST.list)
      : outcomeEntry(row[0]!, rows.slice(0, at).flat())
  ).filter((entry, at, all) => entry !== all[at - 1]);
}

/** Each kind of failure once, with the next call that took the same step and worked. */
function falseStarts(occasions: readonly Occasion[]): string[] {
  const failed = occasions.flatMap(({ after }) =>
    after.flatMap((call, at) => {
      const { failure } = call;
      // A test or a compiler that finds a fault is the work itself.
      if (!failure || isAboutCode(failure) || !doesWork(call)) return [];
      const fix = after.slice(at + 1, at + 1 + FIX_WITHIN)
        .find((next) => isOk(next) && stepsOfCall(next).includes(failure.key));
      const lines = [outcomeEntry(call), ...fix ? [outcomeEntry(fix, [call])] : []];
      return { signature: failure.signature, lines };
    })
  );
  const alike = [...Map.groupBy(failed, ({ signature }) => signature).values()]
    .sort((a, b) => b.length - a.length);
  return fitLines(alike.map(([first]) => first!.lines.join("\n")), ROOM.failures);
}
