/** What an agent's calls say of a lesson that it was given. */

import { signatureId } from "../failures/failure.ts";
import { mentions } from "../failures/mentions.ts";
import type { PlacedCall } from "../history/calls.ts";
import { findRecovery } from "../mining/recovery.ts";
import { changesDirectory, onlyInspects } from "../shell/effects.ts";
import { parseCommand } from "../shell/parse.ts";
import { hasArgument, keyOf, optionsOf, type Part, pathOf, wrappersOf } from "../shell/part.ts";
import { matchingParts } from "./command_trigger.ts";
import type { Lesson } from "./lesson.ts";

export type DeliveryOutcome = "followed" | "repeated" | "contradicted" | "unknown";

/** The calls around a delivery. */
export interface Aftermath {
  /** The call that a reminder arrived with. */
  trigger: PlacedCall | undefined;
  later: readonly PlacedCall[];
  /** Whether the session ran a part like this before `call`. */
  ranBefore(step: Part, call: PlacedCall): boolean;
}

/** After this many calls, leaving out edits, nothing that happens is put down to the lesson. */
const PATIENCE = 8;

/** The outcome of a delivery, or undefined while it is too early to say. */
export function judge(lesson: Lesson, aftermath: Aftermath): DeliveryOutcome | undefined {
  const { trigger, later } = aftermath;
  if (trigger && contradicts(lesson, trigger, aftermath)) return "contradicted";
  const signatures = [
    ...(lesson.triggers.signatures ?? []).map(signatureId),
    trigger?.failure?.signature,
  ];
  const calls = later.filter(({ kind, outcome }) => kind !== "edit" && outcome !== "refused");
  const recovery = trigger?.failure && findRecovery(trigger, trigger.failure, later)?.call;

  for (const call of calls.slice(0, PATIENCE)) {
    if (call.failure && signatures.includes(call.failure.signature)) return "repeated";
    if (follows(lesson, call)) return "followed";
    if (contradicts(lesson, call, aftermath)) return "contradicted";
    // A guard written by hand has no signature: the same call failing is the same failure.
    if (call.failure && !signatures.some(Boolean) && triggeringParts(lesson, call).length > 0) {
      return "repeated";
    }
    if (call === recovery) return lesson.triggers.fixes ? "unknown" : "followed";
  }
  return calls.length >= PATIENCE ? "unknown" : undefined;
}

function partsOf({ kind, input }: PlacedCall): readonly Part[] {
  return kind === "shell" ? parseCommand(input) : [];
}

function triggeringParts({ triggers }: Lesson, call: PlacedCall): Part[] {
  return (triggers.commands ?? []).flatMap((command) =>
    matchingParts(command, triggers, partsOf(call))
  );
}

/** The parts of the working forms that do something, with their placeholders left out. */
function fixesOf({ triggers }: Lesson): Part[][] {
  return (triggers.fixes ?? []).map((fix) =>
    parseCommand(fix.replace(/<[a-z]+>|…/g, "")).filter((part) => !part.serves)
  );
}

/** Whether `part` is `wanted`, give or take its operands. */
export function isLike(wanted: Part, part: Part): boolean {
  const names = (each: Part): string[] => each.variables.map((variable) => variable.split("=")[0]!);
  return keyOf(wanted) === keyOf(part) && wrappersOf(wanted).join() === wrappersOf(part).join() &&
    (!pathOf(wanted).includes("/") || pathOf(part).includes("/")) &&
    names(wanted).every((name) => names(part).includes(name)) &&
    optionsOf(wanted).every((option) => hasArgument(part.words, option));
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
  const bad = triggeringParts(lesson, call);
  return !call.failure &&
    parts.some((part) =>
      !bad.includes(part) && !onlyInspects(part) && mentions(lesson.text, keyOf(part))
    );
}

/** Whether the call that a mined lesson warns of plainly worked, with nothing done to make it. */
function contradicts(lesson: Lesson, call: PlacedCall, { ranBefore }: Aftermath): boolean {
  if (!lesson.triggers.signatures || call.outcome !== "ok") return false;
  const worked = triggeringParts(lesson, call).find((part) => part.hiddenBy === undefined);
  if (!worked) return false;
  // Another program doing the job changes nothing for this one. A step, or a flag, may.
  const steps = fixesOf(lesson).flatMap((fix) =>
    fix.filter((part, index) =>
      index < fix.length - 1 || keyOf(part) === keyOf(worked) && !isLike(part, worked)
    )
  );
  return !steps.some((step) => ranBefore(step, call));
}
