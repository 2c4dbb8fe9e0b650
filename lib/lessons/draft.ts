/** Checking what a person asks to keep, and filling in what they left out. */

import { UserError } from "../errors.ts";
import { UNWATCHED_TOOLS } from "../host/tools.ts";
import { MAX_LESSON_LENGTH } from "../limits.ts";
import { maskSecrets } from "../secrets.ts";
import { parseCommand } from "../shell/parse.ts";
import { counted, printable } from "../text.ts";
import { type Backtest, passes } from "./backtest.ts";
import { hasTrigger, type Lesson, type Scope, type Tier, type Triggers } from "./lesson.ts";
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

/** The draft that a request comes to. Secrets in it are masked. */
export function draftLesson(request: Request): Draft {
  const { scope = "project", lineage } = request;
  const text = checkedText(request.text, "The lesson");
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
  if (tier === "guard" && !triggers.commands && !triggers.tools?.some(canBeGuarded)) {
    throw new UserError(
      "A guard needs a trigger that is known before a command, a skill or an MCP tool runs",
      "Add --command or --tool, or use --tier reminder",
    );
  }
  const why = request.why === undefined ? undefined : checkedText(request.why, "The reason");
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
export function checkedText(raw: string, what: string): string {
  const text = printable(raw).trim();
  if (text === "") throw new UserError(`${what} is empty`, "Give it some text");
  if (text.length <= MAX_LESSON_LENGTH) return maskSecrets(text);
  throw new UserError(
    `${what} has ${counted(text.length, "character")}, and the limit is ${MAX_LESSON_LENGTH}`,
    "Shorten it to what fails and what works",
  );
}

function canBeGuarded(tool: string): boolean {
  return !/^(?:Edit|MultiEdit|Write|NotebookEdit)$/.test(tool);
}

/** Triggers in one fixed form, so that the same lesson is recognised however it was typed. */
function tidyTriggers(given: Triggers, text: string): Triggers {
  const tidy = (list: readonly string[] = []): string[] =>
    [...new Set(list.map((item) => checkedText(item, "A trigger")))].sort();
  const commands = tidy(given.commands);
  commands.forEach(requireOneCommand);
  const tools = tidy(given.tools);
  const unwatched = tools.find((tool) => UNWATCHED_TOOLS.includes(tool));
  if (unwatched) {
    throw new UserError(
      `No hook runs for the tool "${unwatched}", so this lesson would never fire`,
      "Name Bash, an edit tool, a skill or an MCP tool, or use --keyword",
    );
  }
  const fixes = given.fixes?.length ? given.fixes : workingFormsIn(text, commands);
  const all = {
    commands,
    errors: tidy(given.errors),
    signatures: given.signatures ?? [],
    tools,
    keywords: tidy(given.keywords),
    paths: tidy(given.paths),
    fixes: tidy(fixes),
  };
  const used = Object.entries(all).filter(([, list]) => list.length > 0);
  return { ...Object.fromEntries(used), ...given.exact && { exact: true } };
}

function requireOneCommand(trigger: string): void {
  const parts = parseCommand(trigger);
  if (parts.length === 1 && !/[<>#]/.test(trigger.replace(/'[^']*'|"[^"]*"/g, ""))) return;
  throw new UserError(
    `The trigger "${trigger}" is not one plain command`,
    'Give a program and some of its arguments, such as --command "npm test"',
  );
}
