/** Checking what a person asks to keep, and filling in what they left out. */

import { UserError } from "../../base/errors.ts";
import type { Signature } from "../../base/failures/failure.ts";
import { MAX_LESSON_LENGTH, MAX_TRIGGERS } from "../../base/limits.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { counted, printable } from "../../base/text.ts";
import { TRIGGERS } from "../triggers/table.ts";
import { type Backtest, passes } from "./backtest.ts";
import {
  hasTrigger,
  type Lesson,
  listsOf,
  type Scope,
  type TextList,
  type Tier,
  TRIGGER_LISTS,
  type Triggers,
} from "./lesson.ts";
import { workingFormsIn } from "./working_form.ts";

/** A lesson that is fit to keep, and has no id yet. */
export interface Draft extends Pick<Lesson, "text" | "tier" | "scope" | "project" | "triggers"> {
  why?: string;
  /** The candidate that it comes from. */
  lineage?: string;
}

/** What was asked for. */
export interface Request {
  text: string;
  tier?: Tier;
  scope?: Scope;
  /** The project that it is for, unless its scope is global. */
  project: string;
  triggers: Triggers;
  why?: string;
  lineage?: string;
}

/** Checks a request and fills in its defaults. Secrets in it are masked. */
export function draftLesson(request: Request): Draft {
  const { scope = "project", lineage } = request;
  const text = checkText(request.text, "The lesson");
  const triggers = tidyTriggers(request.triggers, text);
  const tier = request.tier ?? (hasTrigger(triggers) && scope !== "memory" ? "reminder" : "note");
  if (scope === "memory" && tier !== "note") {
    throw new UserError(`Only a note can live in memory, not a ${tier}`, "Use --scope project");
  }
  if (tier === "reminder" && !hasTrigger(triggers)) {
    throw new UserError(
      "A reminder needs a trigger",
      "Add --command, --error, --tool, --keyword or --path, or use --tier note",
    );
  }
  if (tier === "guard" && !canStopCalls(triggers)) {
    throw new UserError(
      "A guard needs a trigger that is known before a command, a skill or an MCP tool runs",
      "Add --command or --tool, or use --tier reminder",
    );
  }
  const why = request.why === undefined ? undefined : checkText(request.why, "The reason");
  return {
    text,
    tier,
    scope,
    project: scope === "global" ? null : request.project,
    triggers,
    why,
    lineage,
  };
}

/** A draft as the lesson with this id and history. It is in no file yet. */
export function lessonOf(
  { tier, scope, project, text, why, triggers }: Draft,
  { id, lineage, created }: Pick<Lesson, "id" | "lineage" | "created">,
): Lesson {
  return {
    id,
    lineage,
    created,
    tier,
    scope,
    project,
    text,
    why: why ?? null,
    triggers,
    file: null,
  };
}

/** Refuses a guard that would have stopped too many good calls. */
export function requirePassing(backtest: Backtest): void {
  if (passes(backtest)) return;
  const { caught, interrupted } = backtest;
  throw new UserError(
    `As a guard this would have interrupted ${counted(interrupted, "good call")} ` +
      `to meet ${counted(caught, "failure")}, and at most 1 in 10 may be good`,
    "Keep it as a reminder, narrow its trigger, or arm it anyway with --force",
  );
}

/** Text as it may be stored: not empty, not too long, and with no secret or escape in it. */
export function checkText(raw: string, what: string): string {
  const typed = printable(raw).trim();
  if (typed === "") throw new UserError(`${what} is empty`, "Give it some text");
  // A mask may be longer than its secret, and what is stored must pass this check again.
  const text = typed.length > MAX_LESSON_LENGTH ? typed : maskSecrets(typed);
  if (text.length <= MAX_LESSON_LENGTH) return text;
  throw new UserError(
    `${what} has ${text.length} characters, and the limit is ${MAX_LESSON_LENGTH}`,
    "Shorten it to what fails and what works",
  );
}

/** One trigger as it may be stored. One that could never fire is refused. */
export function checkTrigger(list: TextList, raw: string): string {
  const trigger = checkText(raw, "A trigger");
  if (list !== "fixes") TRIGGERS[list].check?.(trigger);
  return trigger;
}

/** Whether any of the triggers is known before a call runs. */
export function canStopCalls(triggers: Triggers): boolean {
  return listsOf(triggers).some(([{ canStop }, values]) => canStop && values.some(canStop));
}

/** Triggers in one fixed form, so that the same lesson is recognised however it was typed. */
function tidyTriggers(given: Triggers, text: string): Triggers {
  const tidy = (list: TextList, items: readonly string[] = given[list] ?? []): string[] =>
    [...new Set(limitCount(list, items).map((item) => checkTrigger(list, item)))].sort();
  const commands = tidy("commands");
  const used = [
    ...TRIGGER_LISTS.map((list) =>
      [
        list,
        list === "signatures"
          ? limitCount(list, given[list] ?? []).map(checkSignature)
          : tidy(list),
      ] as const
    ),
    [
      "fixes",
      tidy("fixes", given.fixes?.length ? given.fixes : workingFormsIn(text, commands)),
    ] as const,
  ].filter(([, values]) => values.length > 0);
  return { ...Object.fromEntries(used), ...given.exact && commands.length > 0 && { exact: true } };
}

function limitCount<Item>(name: string, items: readonly Item[]): readonly Item[] {
  if (items.length <= MAX_TRIGGERS) return items;
  throw new UserError(
    `The lesson has ${items.length} ${name}, and the limit is ${MAX_TRIGGERS}`,
    "Split it into several lessons",
  );
}

/** A call that failed in silence has an empty class. */
function checkSignature({ key, errorClass }: Signature): Signature {
  return {
    key: checkText(key, "A signature's key"),
    errorClass: errorClass && checkText(errorClass, "A signature's error"),
  };
}
