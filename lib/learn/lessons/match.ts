/** Whether a lesson's triggers match what just happened, and how closely. */

// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { signatureId } from "../../base/failures/failure.ts";
import { onlyInspects } from "../../base/shell/effects.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { keyOf, type Part, programOf } from "../../base/shell/part.ts";
import { hasWorkingForm, mainPart, matchingParts } from "./command_trigger.ts";
import type { Lesson, Triggers } from "./lesson.ts";
import {
  type MatchInput,
  mayMatch,
  namesOf,
  TRIGGER_KINDS,
  type TriggerKind,
  unquoted,
} from "./match_input.ts";

export interface Match {
  kind: TriggerKind;
  /** The trigger as it was written. */
  trigger: string;
}

/** A lesson with the trigger that matched. */
export interface Hit extends Match {
  lesson: Lesson;
}

const MATCHERS: Record<
  TriggerKind,
  (triggers: Triggers, occasion: MatchInput) => string | undefined
> = {
  signature: ({ signatures }, { failure }) =>
    signatures?.find((signature) => signatureId(signature) === failure?.signature)?.errorClass,
  error: ({ errors }, { error }) => errors?.find((text) => error?.includes(text.toLowerCase())),
  command: matchCommand,
  path: ({ paths }, occasion) =>
    paths?.find((glob) => occasion.paths?.some((path) => matchesGlob(glob, path))),
  keyword: ({ keywords }, { prompt }) =>
    prompt && keywords?.length && keywords.every((word) => hasWord(prompt, word.toLowerCase()))
      ? keywords.join(" ")
      : undefined,
  tool: ({ tools }, { call, stopping }) =>
    tools?.find((name) =>
      call && namesOf(call).includes(name.toLowerCase()) &&
      !(stopping && call.kind === "shell" && !parseCommand(call.input).some(mayBeStopped))
    ),
};

/** The most specific trigger that matches. */
export function match(triggers: Triggers, occasion: MatchInput): Match | undefined {
  for (const kind of TRIGGER_KINDS.toReversed()) {
    const trigger = MATCHERS[kind](triggers, occasion);
    if (trigger === undefined) continue;
    const aboutError = kind === "signature" || kind === "error";
    if (!aboutError || !failedInWorkingForm(triggers, occasion)) return { kind, trigger };
  }
  return undefined;
}

/** The lessons that match, the most specific first. */
export function findHits(lessons: readonly Lesson[], occasion: MatchInput): Hit[] {
  return lessons.flatMap((lesson) => {
    const found = match(lesson.triggers, occasion);
    return found ? { ...found, lesson } : [];
  }).sort(byPrecedence);
}

/** The order of delivery: the more specific trigger, then a project's own lesson, then the newer. */
export function byPrecedence(a: Hit, b: Hit): number {
  return bySpecificity(a, b) || Number(!a.lesson.project) - Number(!b.lesson.project) ||
    b.lesson.created - a.lesson.created;
}

function bySpecificity(a: Match, b: Match): number {
  return TRIGGER_KINDS.indexOf(b.kind) - TRIGGER_KINDS.indexOf(a.kind) ||
    b.trigger.split(/[ /]/).length - a.trigger.split(/[ /]/).length;
}

function matchCommand(triggers: Triggers, { call, stopping }: MatchInput): string | undefined {
  if (call?.kind !== "shell" || !triggers.commands) return undefined;
  const text = unquoted(call.input);
  return triggers.commands.find((trigger) =>
    mayMatch(trigger, text) &&
    matchingParts(trigger, triggers, parseCommand(call.input))
      .some((part) => !stopping || mayBeStopped(part))
  );
}

/** The command triggers that a guard can only remind of. */
export function neverStopped({ commands = [] }: Triggers): string[] {
  return commands.filter((command) => {
    const part = mainPart(command);
    // A bare `sed` or `git branch` only looks, and the trigger also meets the forms that write.
    return part && !mayBeStopped(part) && !dependsOnArguments(part);
  });
}

function dependsOnArguments(part: Part): boolean {
  return /^(?:g?sed|find|fd|git (?:branch|remote|tag))$/.test(keyOf(part));
}

/** Looking around does no harm, and a guard must never lock its own remedy away. */
function mayBeStopped(part: Part): boolean {
  const isOurs = programOf(part) === "compound" ||
    part.words.join(" ").startsWith("deno task compound");
  return !isOurs && !onlyInspects(part);
}

/** Advice that the call has already followed would only mislead. */
function failedInWorkingForm(triggers: Triggers, { call, failure }: MatchInput): boolean {
  if (call?.kind !== "shell" || !failure || !triggers.fixes?.length) return false;
  const wanted = mainPart(failure.key);
  const parts = parseCommand(call.input);
  return wanted !== undefined && failure.part < parts.length &&
    hasWorkingForm(wanted, triggers, parts, failure.part);
}

/** A glob with no slash matches a file's name in any folder, and a folder matches all within it. */
function matchesGlob(glob: string, path: string): boolean {
  // Parentheses are common in the names of route folders, and picomatch would take them as a group.
  const pattern = glob.replace(/^\.\/|\/$/g, "").replace(/\\?([()|])/g, "\\$1");
  const anywhere = pattern.includes("/") ? pattern : `**/${pattern}`;
  const options = { dot: true, windows: false, nonegate: true, noextglob: true };
  return picomatch([anywhere, `${anywhere}/**`], options)(path);
}

/** Scripts without letter case, such as Chinese, have no spaces to tell where a word ends. */
export function hasWord(text: string, word: string): boolean {
  const isLetter = (character = ""): boolean =>
    /\w/.test(character) || character !== character.toUpperCase();
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const joinedBefore = isLetter(word[0]) && isLetter(text[at - 1]);
    const joinedAfter = isLetter(word.at(-1)) && isLetter(text[at + word.length]);
    if (!joinedBefore && !joinedAfter) return true;
  }
  return false;
}
