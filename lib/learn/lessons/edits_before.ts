/** Which of a session's edits an occasion is about. */

import { relativeTo } from "../../base/paths.ts";
import { keyOf } from "../../base/shell/part.ts";
import type { Place } from "../../store/project/records.ts";
import type { FileEdit, Occasion } from "../conditions/condition.ts";
import { editsIn, type SessionView, type Step, stepsOf } from "../conditions/work.ts";
import { matchingParts } from "../triggers/command_form.ts";
import { matchesGlob } from "../triggers/glob.ts";
import type { Rule } from "./lesson.ts";
import { match } from "./match.ts";

/** The checkouts in which this turn has edited something. */
export function placesEdited(view: SessionView): Place[] {
  const start = view.turnStart();
  const places = new Map<string, Place>();
  for (const { call, file, place } of stepsBack(view, [])) {
    if (call.at <= start) break;
    if (file && place) places.set(place.root, place);
  }
  return [...places.values()];
}

/**
 * At the end of a turn, that turn's edits. At a call, those since the trigger last went through, so
 * that each commit answers for its own.
 */
export function editsBefore(
  rule: Rule,
  place: Place,
  view: SessionView,
  inFront: readonly Step[],
  finishing = false,
): Pick<Occasion, "edits" | "alongside"> & { since: string | undefined } {
  const start = finishing ? view.turnStart() : 0;
  const wentThrough = ({ call, place: at }: Step): boolean =>
    at?.root === place.root && (call.outcome === "ok" || call.outcome === "unclear");
  const steps: Step[] = [];
  const alongside: string[] = [];
  let boundary: Step | undefined;
  for (const step of stepsBack(view, inFront)) {
    if (finishing ? step.call.at <= start : wentThrough(step) && isTrigger(rule, step)) {
      boundary ??= step;
    }
    // A changelog that was edited a turn ago still goes with the work, until that is committed.
    const isCommit = step.part && keyOf(step.part) === "git commit" && wentThrough(step);
    if (boundary && (isCommit || !rule.conditions?.["unless-edited"])) break;
    if (!boundary) steps.push(step);
    if (step.file && step.place?.root === place.root) {
      alongside.push(...spellingsOf(rule, step.file.path));
    }
  }
  const edits = editsIn(steps, place).filter((edit) => isAbout(rule, edit));
  return { edits, alongside, since: boundary?.call.id };
}

function* stepsBack(view: SessionView, inFront: readonly Step[]): Generator<Step> {
  yield* inFront.toReversed();
  for (const call of view.calls()) yield* stepsOf(call, view).toReversed();
}

function isTrigger({ triggers }: Rule, { call, part, file }: Step): boolean {
  if (part) {
    return (triggers.commands ?? []).some((form) => matchingParts(form, {}, [part]).length > 0);
  }
  return !file && match({ tools: triggers.tools }, { call }) !== undefined;
}

/** A path from the checkout's root, and from each folder of `--in` that it lies in. */
function spellingsOf({ conditions }: Rule, path: string): string[] {
  return [path, ...(conditions?.in ?? []).flatMap((folder) => relativeTo(folder, path) ?? [])];
}

function isAbout(rule: Rule, { path, authored }: FileEdit): boolean {
  const spellings = spellingsOf(rule, path);
  if (rule.conditions?.in && spellings.length === 1) return false;
  return rule.conditions?.edited?.some((glob) =>
    spellings.some((each) => matchesGlob(glob, each))
  ) ?? authored;
}
