/** Judging the outcome of a delivery from the agent's next calls. */

import { signatureId } from "../../base/failures/failure.ts";
import { mentions } from "../../base/failures/mentions.ts";
import { changesDirectory, onlyInspects } from "../../base/shell/effects.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import {
  argumentsOf,
  hasArgument,
  isFlag,
  keyOf,
  operandsOf,
  optionsOf,
  type Part,
  pathOf,
  programOf,
  wrappersOf,
} from "../../base/shell/part.ts";
import type { PlacedCall } from "../history/calls.ts";
import { mainPart, matchingParts, partsOfForm } from "../triggers/command_form.ts";
import { namesOf } from "../triggers/match_input.ts";
import type { Lesson } from "./lesson.ts";
import { match } from "./match.ts";

export type DeliveryOutcome = "followed" | "overridden" | "repeated" | "contradicted" | "unknown";

/** The calls around a delivery. */
export interface AfterDelivery {
  /** The call that a reminder arrived with. */
  trigger: PlacedCall | undefined;
  /** It was a guard, which stopped a call. */
  stopped?: boolean;
  later: readonly PlacedCall[];
  /** The one of those that recovered from the failure of `trigger`. */
  recovery: PlacedCall | undefined;
  /** The parts of the commands that the session ran before `call` and that have `text` in them. */
  partsBefore(call: PlacedCall, text: string): Part[];
}

/** After this many calls, leaving out edits, nothing that happens is put down to the lesson. */
const CALLS_JUDGED = 8;

/** The outcome of a delivery, or undefined while it is too early to say. */
export function judgeOutcome(
  lesson: Lesson,
  around: AfterDelivery,
): DeliveryOutcome | undefined {
  const { trigger, later, recovery } = around;
  if (trigger && contradicts(lesson, trigger, around)) return "contradicted";
  const calls = later.filter(({ kind, outcome }) => kind !== "edit" && outcome !== "refused");

  for (const call of calls.slice(0, CALLS_JUDGED)) {
    if (repeats(lesson, call, trigger)) return "repeated";
    const insists = around.stopped && match(lesson.triggers, { call, stopping: true });
    if (!insists && follows(lesson, call)) return "followed";
    if (contradicts(lesson, call, around)) {
      // The lesson was true a moment ago, and whatever was done since is what made the call work.
      const repaired = trigger?.failure && later.slice(0, later.indexOf(call)).some(acts);
      return repaired ? "unknown" : "contradicted";
    }
    // A mined command that worked and contradicts nothing may be the fix in other words.
    if (insists) return lesson.triggers.signatures ? "unknown" : "overridden";
    if (call === recovery) return lesson.triggers.fixes ? "unknown" : "followed";
  }
  if (calls.length < CALLS_JUDGED) return undefined;
  return around.stopped ? "followed" : "unknown";
}

function partsOf({ kind, input }: PlacedCall): readonly Part[] {
  return kind === "shell" ? parseCommand(input) : [];
}

function acts(call: PlacedCall): boolean {
  return call.kind !== "shell" || !partsOf(call).every(onlyInspects);
}

function triggeringParts({ triggers }: Lesson, parts: readonly Part[]): Part[] {
  return (triggers.commands ?? []).flatMap((command) => matchingParts(command, triggers, parts));
}

/** The parts of the working forms that do something, with their placeholders left out. */
function fixesOf({ triggers }: Lesson): Part[][] {
  return (triggers.fixes ?? []).map((fix) => partsOfForm(fix).filter((part) => !part.serves));
}

/** The names that a part gives a value, in front of it or as `make` and `export` take them. */
function variablesOf(part: Part): string[] {
  return [...part.variables, ...argumentsOf(part)].flatMap((word) => /^\w+(?==)/.exec(word) ?? []);
}

function sourcesFile(part: Part): boolean {
  return ["source", "."].includes(programOf(part));
}

/** Whether `part` is `wanted`, give or take its operands and the values of its variables. */
function isLike(wanted: Part, part: Part): boolean {
  if (sourcesFile(wanted)) return sourcesFile(part);
  return keyOf(wanted) === keyOf(part) && wrappersOf(wanted).join() === wrappersOf(part).join() &&
    (!pathOf(wanted).includes("/") || pathOf(part).includes("/")) &&
    variablesOf(wanted).every((name) => variablesOf(part).includes(name)) &&
    optionsOf(wanted).filter(isFlag).every((flag) => hasArgument(part.words, flag));
}

/** Whether a call meets the failure that the lesson is about, or that it arrived with. */
function repeats(lesson: Lesson, call: PlacedCall, trigger: PlacedCall | undefined): boolean {
  if (!call.failure) return false;
  const { signatures = [], tools = [] } = lesson.triggers;
  const known = signatures.map(signatureId).concat(trigger?.failure?.signature ?? []);
  if (known.length > 0) return known.includes(call.failure.signature);
  // A guard written by hand has no signature: the same call failing is the same failure.
  if (call.kind === "shell") return triggeringParts(lesson, partsOf(call)).length > 0;
  return tools.some((name) => namesOf(call).includes(name.toLowerCase()));
}

/** Whether a call does what the lesson says: its working form, or else a command that it names. */
function follows(lesson: Lesson, call: PlacedCall): boolean {
  const parts = partsOf(call);
  const fixes = fixesOf(lesson);
  if (fixes.length > 0) {
    // Where a step has to come first, running that step is what shows that the advice was taken.
    const telling = fixes.flatMap((fix) =>
      fix.find((part) => !changesDirectory(part) || fix.length === 2) ?? []
    );
    return telling.some((wanted) => parts.some((part) => isLike(wanted, part)));
  }
  if (call.kind !== "shell") {
    return !lesson.triggers.tools?.includes(call.tool) && mentions(lesson.text, call.tool);
  }
  const bad = triggeringParts(lesson, parts);
  return !call.failure &&
    parts.some((part) =>
      !bad.includes(part) && !onlyInspects(part) && mentions(lesson.text, keyOf(part))
    );
}

/** Whether the call that a mined lesson warns of plainly worked, with nothing done to make it. */
function contradicts(lesson: Lesson, call: PlacedCall, { partsBefore }: AfterDelivery): boolean {
  const { signatures, commands: [command = ""] = [] } = lesson.triggers;
  if (!signatures || call.outcome !== "ok") return false;
  const parts = partsOf(call);
  const worked = triggeringParts(lesson, parts).find((part) => part.hiddenBy === undefined);
  const bad = mainPart(command);
  if (!worked || !bad) return false;
  const inFront = parts.slice(0, parts.indexOf(worked));
  const ran = (text: string): Part[] => [...partsBefore(call, text), ...inFront];

  return !fixesOf(lesson).some((fix) => {
    const tookStep = fix.slice(0, -1).some((step) =>
      ran(sourcesFile(step) ? "" : programOf(step)).some((part) => isLike(step, part))
    );
    const form = fix.at(-1);
    // Another program doing the job changes nothing for this one.
    if (tookStep || !form || keyOf(form) !== keyOf(worked)) return tookStep;
    const setVariable = variablesOf(form).some((name) =>
      [worked, ...ran(`${name}=`)].some((part) => variablesOf(part).includes(name))
    );
    return setVariable ||
      [worked, ...ran(programOf(form))].some((part) => mayStandFor(form, bad, part));
  });
}

/** Whether `part` may be the working form `form` of `bad` in other words, as `-u` is a long flag. */
function mayStandFor(form: Part, bad: Part, part: Part): boolean {
  if (keyOf(part) !== keyOf(form)) return false;
  const addsFlag = (each: Part): boolean =>
    optionsOf(each).some((word) => isFlag(word) && !hasArgument(bad.words, word));
  const addsOperand = (each: Part): boolean => operandsOf(each).length > operandsOf(bad).length;
  return isLike(form, part) && !isLike(form, bad) ||
    [addsFlag, addsOperand].some((adds) => adds(form) && adds(part));
}
