/** The flags that say when a lesson applies. They come from the tables of triggers and conditions. */

import { UserError } from "../../lib/base/errors.ts";
import { CONDITION_NAMES, CONDITIONS, type Conditions } from "../../lib/learn/conditions/table.ts";
import { triggerFromTyped } from "../../lib/learn/lessons/draft.ts";
import {
  type Mode,
  MODES,
  momentsOf,
  type Rule,
  type TextList,
  type Tier,
  type Triggers,
} from "../../lib/learn/lessons/lesson.ts";
import { TRIGGERS } from "../../lib/learn/triggers/table.ts";
import type { Place } from "../../lib/store/project/records.ts";
import { globFromRoot, pathFromRoot } from "./typed_paths.ts";

const LISTS = [
  ...Object.entries(TRIGGERS).flatMap(([list, { kind, flag }]) =>
    flag
      ? { list: list as TextList, name: kind, value: flag.value, help: `Trigger: ${flag.help}` }
      : []
  ),
  {
    list: "fixes" as const,
    name: "fix",
    value: "CMD",
    help: "The working form, which never matches",
  },
];

export const RULE_FLAGS = {
  ...Object.fromEntries(
    LISTS.map(({ name, value, help }) => [name, { value, help, repeatable: true }]),
  ),
  ...Object.fromEntries(
    Object.entries(CONDITIONS).map((
      [name, { flag }],
    ) => [name, { ...flag, help: `Only ${flag.help}`, repeatable: true }]),
  ),
  mode: { choices: MODES, help: "A guard stops a call once (default), or always, or asks you" },
} as const;

interface Given {
  mode: Mode | undefined;
  tier: Tier | undefined;
  scope: string | undefined;
  [name: string]: unknown;
}

/** The lists for which flags were given. A project's paths are taken from the working directory. */
export function ruleIn(flags: Given, here: Place): Rule {
  const valuesOf = (name: string, kind: string): string[] => {
    const values = flags[name] as string[];
    if (kind === "DIR") return values.map((folder) => pathFromRoot(here, folder) || folder);
    // With --in, a glob may as well start at that folder.
    const isAsTyped = kind !== "GLOB" || flags.scope === "global" ||
      (flags.in as string[]).length > 0;
    return isAsTyped ? values : values.map((glob) => globFromRoot(here, glob));
  };
  const given = (lists: (readonly [string, string[]])[]): Triggers & Conditions =>
    Object.fromEntries(lists.filter(([, values]) => values.length > 0));
  const triggers: Triggers = given(
    LISTS.map((
      { list, name, value },
    ) => [list, valuesOf(name, value).map((typed) => triggerFromTyped(list, typed))]),
  );
  const conditions: Conditions = given(
    CONDITION_NAMES.map((name) => [name, valuesOf(name, CONDITIONS[name].flag.value)]),
  );
  requireDistinct(triggers, flags.tier === "guard" || flags.mode !== undefined);
  return { triggers, conditions, mode: flags.mode };
}

function requireDistinct(
  { commands = [], fixes = [], tools, paths }: Triggers,
  isGuard: boolean,
): void {
  const circular = fixes.find((fix) => commands.includes(fix));
  if (circular) {
    throw new UserError(
      `"${circular}" is given as both the trigger and the fix`,
      "Give --command the call that fails, and --fix the one that works",
    );
  }
  if (!isGuard || !paths || !momentsOf({ tools }).includes("edit")) return;
  throw new UserError(
    "Any one trigger is enough, so with --tool this guard would stop the edits of every file",
    `Leave out --tool: --path '${paths[0]}' covers every edit tool`,
  );
}
