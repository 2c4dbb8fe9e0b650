/** A theme's evidence as plain text, from which a person or a model can write a skill or a rule. */

import { isAboutCode } from "../../base/failures/failure.ts";
import { counted, dayOf, fitLines, oneLine, shorten } from "../../base/text.ts";
import { pathInCheckout } from "../../store/project/checkout.ts";
import type { Store } from "../../store/store.ts";
import type { PlacedCall } from "../history/calls.ts";
import type { Prompt } from "./method/prompt.ts";
import { stepsOfCall } from "./method/steps.ts";
import { type Occasion, occasionsOf } from "./occasions.ts";

/** In characters. Together they stay well below what the host shows of a command's output. */
const ROOM = { prompts: 7000, run: 3200, failures: 2400 };
const LONGEST = { command: 600, before: 120, quote: 120 };
const RUNS = 3;
const FIX_WITHIN = 4;

const OUTCOMES = {
  ok: "ok",
  unclear: "unclear",
  failed: "FAILED",
  refused: "REFUSED",
  unfinished: "unfinished",
} as const;

/** The prompts, what came before each, the usual steps, some whole runs, and the false starts. */
export function evidenceText(index: Store, theme: { id: string; steps: string[] }): string {
  const occasions = occasionsOf(index, theme.id);
  const runs = fullestRuns(occasions, theme.steps);
  const sections = [
    ["Prompts, newest first:", ...promptEntries(occasions)],
    ["Usual steps, in order, each as it last worked:", ...stepEntries(occasions, theme.steps)],
    ...runs.map(({ prompt, after }) => [
      `What the agent ran on ${dayOf(prompt.at)}, after ${quote(prompt.text, LONGEST.quote)}:`,
      ...fitLines(runEntries(after), ROOM.run),
    ]),
    [
      "False starts on other occasions:",
      ...falseStarts(occasions.filter((o) => !runs.includes(o))),
    ],
  ];
  return sections.filter(({ length }) => length > 1).map((lines) => lines.join("\n")).join("\n\n");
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
    const facts = [dayOf(prompt.at), mannerOf(prompt), same.length > 1 && `${same.length} times`];
    const last = before.map((call) => shorten(oneLine(callText(call)), LONGEST.before));
    return `  ${facts.filter(Boolean).join(", ")}: "${indent(prompt.text, 4)}"` +
      (last.length > 0 ? `\n    just before: ${[...new Set(last)].join(" | ")}` : "");
  });
  return fitLines(entries, ROOM.prompts);
}

function stepEntries(occasions: readonly Occasion[], steps: readonly string[]): string[] {
  const observed = occasions.filter(({ prompt }) => !prompt.unobserved);
  return steps.map((step) => {
    const having = observed.filter(({ prompt }) => prompt.steps.includes(step));
    const worked = having.values().flatMap(({ after }) => after).find((call) =>
      call.outcome === "ok" && call.kind !== "skill" && stepsOfCall(call).includes(step)
    );
    const heading = `  ${step}, after ${having.length} of ${counted(observed.length, "prompt")}`;
    return worked ? `${heading}\n    ${indent(callText(worked), 6)}` : heading;
  });
}

/** The occasions with the most of the usual steps, the newer among equals, one from a session. */
function fullestRuns(occasions: readonly Occasion[], steps: readonly string[]): Occasion[] {
  const fullness = ({ prompt }: Occasion): number =>
    steps.filter((step) => prompt.steps.includes(step)).length;
  const ranked = occasions.filter(({ after }) => after.some(doesWork))
    .sort((a, b) => fullness(b) - fullness(a));
  const bySession = Map.groupBy(ranked, ({ prompt }) => prompt.session);
  return Array.from(bySession.values(), ([best]) => best!).slice(0, RUNS);
}

function doesWork(call: PlacedCall): boolean {
  return stepsOfCall(call).length > 0;
}

/** A line a call, but one for a row of edits, and none for a command that only reads files. */
function runEntries(calls: readonly PlacedCall[]): string[] {
  const isEdit = ({ kind, outcome }: PlacedCall): boolean => kind === "edit" && outcome === "ok";
  const rows: PlacedCall[][] = [];
  for (const call of calls.filter(doesWork)) {
    const row = rows.at(-1);
    if (row && isEdit(call) && isEdit(row[0]!)) row.push(call);
    else rows.push([call]);
  }
  return rows.map((row) =>
    isEdit(row[0]!)
      ? shorten(`  edited: ${[...new Set(row.map(pathOf))].join(", ")}`, LONGEST.command)
      : outcomeEntry(row[0]!)
  );
}

/** Each kind of failure once, with the next call that took the same step and worked. */
function falseStarts(occasions: readonly Occasion[]): string[] {
  const failed = occasions.flatMap(({ after }) =>
    after.flatMap((call, at) => {
      const { failure } = call;
      // A test or a compiler that finds a fault is the work itself.
      if (!failure || isAboutCode(failure) || !doesWork(call)) return [];
      const fix = after.slice(at + 1, at + 1 + FIX_WITHIN)
        .find((next) => next.outcome === "ok" && stepsOfCall(next).includes(failure.key));
      return { signature: failure.signature, lines: [call, ...fix ? [fix] : []].map(outcomeEntry) };
    })
  );
  const alike = [...Map.groupBy(failed, ({ signature }) => signature).values()]
    .sort((a, b) => b.length - a.length);
  return fitLines(alike.map(([first]) => first!.lines.join("\n")), ROOM.failures);
}

function outcomeEntry(call: PlacedCall): string {
  const why = call.failure?.line ?? call.reason;
  return `  ${OUTCOMES[call.outcome]}: ${indent(callText(call), 6)}` +
    (why ? `\n    => ${shorten(oneLine(why), LONGEST.command)}` : "");
}

function callText(call: PlacedCall): string {
  const { kind, tool, input } = call;
  if (kind === "edit") return `edit ${pathOf(call)}`;
  if (kind === "skill") return `skill ${tool}`;
  return shorten(kind === "shell" ? input : `${tool} ${input}`.trim(), LONGEST.command);
}

function pathOf({ root, input }: PlacedCall): string {
  return pathInCheckout(root, input) ?? input;
}

/** Recorded text with its later lines indented, so that none can pass for a heading. */
function indent(text: string, columns: number): string {
  return text.replaceAll("\n", `\n${" ".repeat(columns)}`);
}
