/** Whether a lesson's triggers match what just happened, and how closely. */

// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import type { Call } from "../event.ts";
import { type Failure, signatureId } from "../failures/diagnose.ts";
import { onlyInspects } from "../shell/effects.ts";
import { parseCommand } from "../shell/parse.ts";
import { type Part, programOf } from "../shell/part.ts";
import { hasWorkingForm, mainPart, matchingParts, mayMatch, unquoted } from "./command_trigger.ts";
import type { Triggers } from "./lesson.ts";

/** Everything about an event that a trigger can match. */
export interface Occasion {
  call?: Pick<Call, "kind" | "tool" | "input">;
  /** The call has not run yet, and a match would stop it. */
  stopping?: boolean;
  failure?: Failure;
  /** The text of the error, in lower case. */
  error?: string;
  /** What a person typed, in lower case. */
  prompt?: string;
  /** The edited file: its path inside the checkout, if it has one, and its full path. */
  paths?: string[];
}

/** The kinds of trigger, from the least specific to the most. */
export const TRIGGER_KINDS = ["tool", "keyword", "path", "command", "error", "signature"] as const;
export type TriggerKind = typeof TRIGGER_KINDS[number];

export interface Match {
  kind: TriggerKind;
  /** The trigger as it was written. */
  trigger: string;
}

const MATCHERS: Record<
  TriggerKind,
  (triggers: Triggers, occasion: Occasion) => string | undefined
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
      call && namesOf(call).includes(name) &&
      !(stopping && call.kind === "shell" && !parseCommand(call.input).some(mayBeStopped))
    ),
};

/** The most specific trigger that matches. */
export function match(triggers: Triggers, occasion: Occasion): Match | undefined {
  for (const kind of TRIGGER_KINDS.toReversed()) {
    const trigger = MATCHERS[kind](triggers, occasion);
    if (trigger === undefined) continue;
    const aboutError = kind === "signature" || kind === "error";
    if (!aboutError || !failedInWorkingForm(triggers, occasion)) return { kind, trigger };
  }
  return undefined;
}

/** Orders matches with the most specific first. */
export function bySpecificity(a: Match, b: Match): number {
  return TRIGGER_KINDS.indexOf(b.kind) - TRIGGER_KINDS.indexOf(a.kind) ||
    b.trigger.split(/[ /]/).length - a.trigger.split(/[ /]/).length;
}

/** The names by which a tool trigger can mean a call: an MCP server's covers all its tools. */
export function namesOf({ kind, tool }: Pick<Call, "kind" | "tool">): string[] {
  if (kind === "skill") return [tool, tool.slice(tool.indexOf(":") + 1), "Skill"];
  return kind === "mcp" ? [tool, tool.slice(0, tool.lastIndexOf("__"))] : [tool];
}

function matchCommand(triggers: Triggers, { call, stopping }: Occasion): string | undefined {
  if (call?.kind !== "shell" || !triggers.commands) return undefined;
  const text = unquoted(call.input);
  return triggers.commands.find((trigger) =>
    mayMatch(trigger, text) &&
    matchingParts(trigger, triggers, parseCommand(call.input))
      .some((part) => !stopping || mayBeStopped(part))
  );
}

/** Looking around does no harm, and a guard must never lock its own remedy away. */
function mayBeStopped(part: Part): boolean {
  const isOurs = programOf(part) === "compound" ||
    part.words.join(" ").startsWith("deno task compound");
  return !isOurs && !onlyInspects(part);
}

/** Advice that the call has already followed would only mislead. */
function failedInWorkingForm(triggers: Triggers, { call, failure }: Occasion): boolean {
  if (call?.kind !== "shell" || !failure || !triggers.fixes?.length) return false;
  const wanted = mainPart(failure.key);
  const parts = parseCommand(call.input);
  return wanted !== undefined && failure.part < parts.length &&
    hasWorkingForm(wanted, triggers, parts, failure.part);
}

/** A glob with no slash matches a file's name in any folder, and a folder matches all within it. */
function matchesGlob(glob: string, path: string): boolean {
  const pattern = glob.replace(/^\.\//, "").replace(/\/$/, "");
  const anywhere = pattern.includes("/") ? pattern : `**/${pattern}`;
  return picomatch([anywhere, `${anywhere}/**`], { dot: true, windows: false })(path);
}

/** Scripts without letter case, such as Chinese, have no spaces to tell where a word ends. */
function hasWord(text: string, word: string): boolean {
  const isLetter = (character = ""): boolean =>
    /\w/.test(character) || character !== character.toUpperCase();
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const joinedBefore = isLetter(word[0]) && isLetter(text[at - 1]);
    const joinedAfter = isLetter(word.at(-1)) && isLetter(text[at + word.length]);
    if (!joinedBefore && !joinedAfter) return true;
  }
  return false;
}
