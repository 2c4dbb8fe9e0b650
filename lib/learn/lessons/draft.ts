/** Checking what a person asks to keep, and filling in what they left out. */

import { UserError } from "../../base/errors.ts";
import type { Signature } from "../../base/failures/failure.ts";
import { MAX_LESSON_LENGTH, MAX_TRIGGERS } from "../../base/limits.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { counted, printable } from "../../base/text.ts";
import {
  type ConditionName,
  CONDITIONS,
  type Conditions,
  conditionsOf,
} from "../conditions/table.ts";
import { TRIGGERS } from "../triggers/table.ts";
import { type Backtest, passes } from "./backtest.ts";
import { checkRule } from "./check_rule.ts";
import {
  hasTrigger,
  isStoppable,
  type Lesson,
  momentsOf,
  type Rule,
  type Scope,
  type TextList,
  type Tier,
  TRIGGER_LISTS,
  type Triggers,
} from "./lesson.ts";
import { workingFormsIn } from "./working_form.ts";

/** A lesson that is fit to keep, and has no id yet. */
export interface Draft extends Pick<Lesson, "text" | "tier" | "scope" | "project">, Rule {
  why?: string;
  /** The candidate that it comes from. */
  lineage?: string;
}

/** What was asked for. */
export interface Request extends Rule {
  text: string;
  tier?: Tier;
  scope?: Scope;
  /** The project that it is for, unless its scope is global. */
  project: string;
  why?: string;
  lineage?: string;
}

/** Checks a request and fills in its defaults. Secrets in it are masked. */
export function draftLesson(request: Request): Draft {
  const { scope = "project", lineage } = request;
  const text = checkText(request.text, "The lesson");
  const triggers = tidyTriggers(request.triggers, text);
  const conditions = tidyConditions(request.conditions);
  const tier = request.tier ??
    (request.mode || triggers.at
      ? "guard"
      : hasTrigger(triggers) && scope !== "memory"
      ? "reminder"
      : "note");
  const mode = request.mode === "once" ? undefined : request.mode;
  checkRule({ triggers, conditions, mode }, tier);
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
      "A guard needs a trigger that is known before a call runs or a turn ends",
      "Add --command, --tool, --path or --at finish, or use --tier reminder",
    );
  }
  const why = request.why === undefined ? undefined : checkText(request.why, "The reason");
  return {
    text,
    tier,
    scope,
    project: scope === "global" ? null : request.project,
    triggers,
    ...conditions && { conditions },
    ...mode && { mode },
    why,
    lineage,
  };
}

/** A draft as the lesson with this id and history. It is in no file yet. */
export function lessonOf(
  { tier, scope, project, text, why, triggers, conditions, mode }: Draft,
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
    ...conditions && { conditions },
    ...mode && { mode },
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

/** A trigger as a person typed it, in the form that is kept. */
export function triggerFromTyped(list: TextList, typed: string): string {
  return checkTrigger(list, list === "fixes" ? typed : TRIGGERS[list].fromTyped?.(typed) ?? typed);
}

/** One value of a condition as it may be stored. */
export function checkCondition(name: ConditionName, raw: string): string {
  const value = checkText(raw, `The condition ${name}`);
  return CONDITIONS[name].fromTyped?.(value) ?? value;
}

function tidyConditions(given: Conditions | undefined): Conditions | undefined {
  const used = conditionsOf(given).map((
    [, values, name],
  ) => [
    name,
    [
      ...new Set(
        limitCount(`values of ${name}`, values).map((value) => checkCondition(name, value)),
      ),
    ].sort(),
  ]);
  return used.length > 0 ? Object.fromEntries(used) : undefined;
}

/** Whether any of the triggers is known before a call runs or a turn ends. */
export function canStopCalls(triggers: Triggers): boolean {
  return momentsOf(triggers).some(isStoppable);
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
