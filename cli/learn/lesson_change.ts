/** What the commands that make or change a lesson share. */

import { UserError } from "../../lib/base/errors.ts";
import { userDirectory } from "../../lib/base/home.ts";
import { toForwardSlashes } from "../../lib/base/paths.ts";
import { amendLesson, armsGuard, type Changes } from "../../lib/learn/lessons/amend.ts";
import { backtest } from "../../lib/learn/lessons/backtest.ts";
import { canStopCalls, type Draft, requirePassing } from "../../lib/learn/lessons/draft.ts";
import { reviseLesson } from "../../lib/learn/lessons/keep.ts";
import { type Lesson, TEXT_LISTS, type Triggers } from "../../lib/learn/lessons/lesson.ts";
import { isSuspended } from "../../lib/learn/lessons/suspension.ts";
import { triggersOf } from "../../lib/learn/queue/candidates.ts";
import { candidatesById } from "../../lib/learn/queue/decide.ts";
import { neverStopped } from "../../lib/learn/triggers/command.ts";
import { TRIGGERS } from "../../lib/learn/triggers/table.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { openHistory } from "../base/context.ts";
import { scanWithProgress } from "../base/progress.ts";
import { print, printJson, warn } from "../base/terminal.ts";
import { lessonJson, lessonText, placementText } from "./lesson_view.ts";

const FLAGGED = Object.entries(TRIGGERS).flatMap(([list, { kind, flag }]) =>
  flag ? { list, kind, flag } : []
);

export const TRIGGER_FLAGS = {
  ...Object.fromEntries(
    FLAGGED.map((
      { kind, flag },
    ) => [kind, { ...flag, repeatable: true, help: `Trigger: ${flag.help}` }]),
  ),
  fix: { value: "CMD", repeatable: true, help: "The working form, which never matches" },
} as const;

export const FORCE_FLAG = { force: { help: "Arm a guard even if it fails its backtest" } } as const;

/** The lists of triggers for which flags were given. */
export function triggersIn(flags: { fix: string[]; [name: string]: unknown }): Triggers {
  const given: Triggers = Object.fromEntries(
    [...FLAGGED, { list: "fixes", kind: "fix" }].map(({ list, kind }) =>
      [list, flags[kind] as string[]] as const
    )
      .filter(([, values]) => values.length > 0),
  );
  const circular = flags.fix.find((fix) => given.commands?.includes(fix));
  if (circular) {
    throw new UserError(
      `"${circular}" is given as both the trigger and the fix`,
      "Give --command the call that fails, and --fix the one that works",
    );
  }
  return given;
}

/** Refuses a draft that arms a guard and fails its backtest on the person's history. */
export async function checkGuard(
  workspace: Workspace,
  before: Lesson | undefined,
  draft: Draft,
): Promise<void> {
  if (!armsGuard(before, draft)) return;
  using history = openHistory(workspace);
  await scanWithProgress(history);
  const trial = { triggers: draft.triggers, project: draft.project ?? undefined, stopping: true };
  backtest(history.index, [trial]).forEach(requirePassing);
}

/** Says where a lesson will not do what the triggers that were `given` seem to ask for. */
export function warnOfCaveats({ tier, triggers }: Lesson, given: Triggers): void {
  if (tier === "note" && TEXT_LISTS.some((list) => given[list]?.length)) {
    warn("A note is always loaded, so triggers and --fix have no effect on it");
  }
  for (const command of tier === "guard" ? neverStopped(triggers) : []) {
    warn(
      `\`${command}\` only gets a reminder: a guard never stops compound, or a call that just looks`,
    );
  }
}

/** Changes a lesson, in the store or in its file, and prints what it has become. */
export async function changeLesson(
  workspace: Workspace,
  before: Lesson,
  changes: Changes,
  { force, json }: { force: boolean; json: boolean },
): Promise<void> {
  const triggers = { ...commandToStop(workspace, before, changes, force), ...changes.triggers };
  const draft = amendLesson(before, { ...changes, triggers }, workspace.here.project);
  if (!force) await checkGuard(workspace, before, draft);
  const resumed = isSuspended(workspace.store, before.id);
  const after = before.shared
    ? await (await import("../../lib/learn/sharing/share.ts"))
      .reviseSharedLesson(workspace, before, draft, toForwardSlashes(userDirectory()))
    : reviseLesson(workspace, before, draft);
  warnOfCaveats(after, changes.triggers ?? {});
  if (json) return printJson({ ...lessonJson(after), resumed });
  const lifted = resumed ? ", and no longer suspended" : "";
  print(`${after.id} is ${placementText(after)}${lifted}.\n\n${lessonText(after)}`);
}

/** A mined lesson may have been kept with its error alone. As a guard it needs its command too. */
function commandToStop(
  workspace: Workspace,
  lesson: Lesson,
  changes: Changes,
  force: boolean,
): Triggers {
  if (changes.tier !== "guard" || canStopCalls({ ...lesson.triggers, ...changes.triggers })) {
    return {};
  }
  const [candidate] = candidatesById(workspace, lesson.lineage);
  if (!candidate) return {};
  if (!force) requirePassing(candidate.backtest);
  return triggersOf(candidate, true);
}
