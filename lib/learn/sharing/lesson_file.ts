/** What a lesson file says. It passes the same checks as a lesson typed at the command line. */

import type { Signature } from "../../base/failures/failure.ts";
import { lastSegment } from "../../base/paths.ts";
import { shortId } from "../../base/short_id.ts";
import { CONDITION_NAMES, CONDITIONS, type Conditions } from "../conditions/table.ts";
import {
  canStopCalls,
  checkCondition,
  checkText,
  type Draft,
  draftLesson,
  triggerFromTyped,
} from "../lessons/draft.ts";
import {
  hasTrigger,
  LESSON_ID,
  MODES,
  TEXT_LISTS,
  type Tier,
  TIERS,
  TRIGGER_LISTS,
  type Triggers,
} from "../lessons/lesson.ts";
import { type Probe, PROBE_KEYS } from "../triggers/probe.ts";
import { TRIGGERS } from "../triggers/table.ts";
import type { LessonFileText } from "./folder.ts";
import { type Field, readFrontmatter, type Value } from "./frontmatter.ts";
import { LineError, onLine } from "./problem.ts";
import { byKey, choiceOf, dateOf, listOf, switchOf, textOf } from "./values.ts";

/** The keys of the frontmatter, in the order in which they are written. */
export const KEYS = [
  "id",
  "date",
  "tier",
  "mode",
  ...TRIGGER_LISTS.flatMap((list) => list === "commands" ? [list, "exact" as const] : [list]),
  "fixes",
  ...CONDITION_NAMES,
  "why",
  "must-fire",
  "must-not-fire",
] as const;
export type Key = typeof KEYS[number];

/** An event on which a lesson must fire, or must not. */
export interface Example {
  probe: Probe;
  fires: boolean;
}

export interface LessonFile {
  /** Its path inside the checkout. */
  file: string;
  id: string;
  created: number | undefined;
  draft: Draft;
  examples: (Example & { line: number })[];
}

type Fields = Partial<Record<Key, Field>>;

/** The lesson in a file of `project`. Any fault is thrown as a `LineError`. */
export function parseLessonFile({ file, text }: LessonFileText, project: string): LessonFile {
  const frontmatter = readFrontmatter(text);
  const fields = byKey(frontmatter.fields, KEYS);
  const given = (key: Key): Field | undefined =>
    fields[key]?.value.text === "" ? undefined : fields[key];
  const [id, date, tier, exact, why] = (["id", "date", "tier", "exact", "why"] as const).map(given);

  const mode = given("mode");
  const triggers = { ...triggersOf(fields), exact: exact && switchOf(exact) };
  const request = {
    project,
    triggers,
    conditions: conditionsIn(fields),
    mode: mode && choiceOf(mode, MODES),
    tier: tierOf(tier, triggers, mode !== undefined),
    why: why && onLine(why.line, () => checkText(textOf(why.value), "The reason")),
    text: onLine(
      frontmatter.lastLine + 1,
      () => checkText(frontmatter.body, "The lesson's text"),
    ),
  };
  const examplesOf = (key: Key, fires: boolean): LessonFile["examples"] =>
    listOf(fields[key]?.value).map((value) => ({ probe: probeOf(value), fires, line: value.line }));
  return {
    file,
    id: id ? idOf(id.value) : idFromName(file),
    created: date && dateOf(date.value),
    draft: onLine(CONDITION_NAMES.map(given).find(Boolean)?.line ?? 1, () => draftLesson(request)),
    examples: [...examplesOf("must-fire", true), ...examplesOf("must-not-fire", false)],
  };
}

/** The id of a file that states none. */
export function idFromName(file: string): string {
  return shortId("shared", lastSegment(file).normalize().toLowerCase().replace(/\.md$/, ""));
}

function idOf(value: Value): string {
  const id = textOf(value).toLowerCase();
  if (LESSON_ID.test(id)) return id;
  throw new LineError(
    value.line,
    `The id "${id}" is not ten hexadecimal digits`,
    "Delete the line, and the lesson gets its id from the file's name",
  );
}

function tierOf(field: Field | undefined, triggers: Triggers, hasMode: boolean): Tier {
  const tier = field
    ? choiceOf(field, TIERS)
    : hasMode || triggers.at?.length
    ? "guard"
    : "reminder";
  const line = field?.line ?? 1;
  if (tier === "note" || !hasTrigger(triggers)) {
    throw new LineError(
      line,
      tier === "note"
        ? "A lesson file cannot be a note, because Claude Code does not load this folder"
        : "The lesson has no trigger, so it would never fire",
      "Make it a reminder with commands, errors, tools, keywords or paths, or put its text in CLAUDE.md",
    );
  }
  if (tier === "reminder" || canStopCalls(triggers)) return tier;
  throw new LineError(
    line,
    "A guard needs a trigger that is known before a call runs",
    "Add commands, tools, paths or at: finish, or make it a reminder",
  );
}

function triggersOf(fields: Fields): Triggers {
  const triggers: Triggers = { signatures: listOf(fields.signatures?.value).map(signatureOf) };
  for (const list of TEXT_LISTS) {
    triggers[list] = listOf(
      fields[list]?.value,
      list === "fixes" ? undefined : TRIGGERS[list].separator,
    )
      .map((value) => onLine(value.line, () => triggerFromTyped(list, textOf(value))));
  }
  return triggers;
}

function conditionsIn(fields: Fields): Conditions {
  return Object.fromEntries(CONDITION_NAMES.flatMap((name) => {
    const field = fields[name];
    if (!field) return [];
    const values = listOf(field.value, CONDITIONS[name].separator)
      .map((value) => onLine(value.line, () => checkCondition(name, textOf(value))));
    if (values.length > 0) return [[name, values]];
    // Taken as absent, it would widen the lesson in silence.
    throw new LineError(field.line, `"${name}" has no value`, "Give it one, or delete the line");
  }));
}

function signatureOf({ fields = [], line }: Value): Signature {
  const { key, error } = byKey(fields, ["key", "error"]);
  if (key && error) return { key: textOf(key.value), errorClass: textOf(error.value) };
  throw new LineError(
    line,
    'A signature needs both "key" and "error"',
    'To match any error that has some text, use "errors"',
  );
}

/** An example that is only text is a command. */
function probeOf(value: Value): Probe {
  const { fields, line } = value;
  const checked = (each: Value): string =>
    onLine(line, () => checkText(textOf(each), "An example"));
  if (!fields || fields.some(({ key }) => /\s/.test(key))) return { command: checked(value) };
  const given = Object.entries(byKey(fields, PROBE_KEYS));
  return Object.fromEntries(given.map(([key, field]) => [key, checked(field.value)]));
}
