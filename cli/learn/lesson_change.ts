/** What the commands that make or change a lesson share. */

import { userDirectory } from "../../lib/base/home.ts";
import { toForwardSlashes } from "../../lib/base/paths.ts";
import { shorten } from "../../lib/base/text.ts";
import { refreshHead } from "../../lib/learn/conditions/head.ts";
import { amendLesson, armsGuard, type Changes } from "../../lib/learn/lessons/amend.ts";
import { backtest } from "../../lib/learn/lessons/backtest.ts";
import type { RuleBacktest } from "../../lib/learn/lessons/backtest_rule.ts";
import { clashesOf } from "../../lib/learn/lessons/clashes.ts";
import { canStopCalls, type Draft, requirePassing } from "../../lib/learn/lessons/draft.ts";
import { listLessons, reviseLesson } from "../../lib/learn/lessons/keep.ts";
import { type Lesson, TEXT_LISTS, type Triggers } from "../../lib/learn/lessons/lesson.ts";
import { isSuspended } from "../../lib/learn/lessons/suspension.ts";
import { triggersOf } from "../../lib/learn/queue/candidates.ts";
import { candidatesById } from "../../lib/learn/queue/decide.ts";
import { neverStopped } from "../../lib/learn/triggers/command.ts";
import { readManifest } from "../../lib/setup/install/manifest.ts";
import { realPath } from "../../lib/store/project/checkout.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { openHistory } from "../base/context.ts";
import { scanWithProgress } from "../base/progress.ts";
import { print, printJson, warn } from "../base/terminal.ts";
import { lessonJson, lessonText, placementText } from "./lesson_view.ts";
import { warnOfRepeat } from "./note_warning.ts";
import {
  backtestJson,
  backtestOnHistory,
  figuresText,
  type HistoryFlags,
} from "./rule_backtest.ts";

export const FORCE_FLAG = {
  force: { help: "Arm a mined guard even if it fails its backtest" },
} as const;

/**
 * Backtests a draft that arms a guard. A mined one is refused if it interrupts too many good calls.
 * A rule that a person states is kept whatever its figures, which are returned to be shown.
 */
export async function checkGuard(
  workspace: Workspace,
  before: Lesson | undefined,
  draft: Draft,
  { force, ...history }: { force: boolean } & HistoryFlags,
): Promise<RuleBacktest | undefined> {
  if (force || !armsGuard(before, draft)) return undefined;
  const { triggers, project, conditions } = draft;
  if (!triggers.exact || conditions) return backtestOnHistory(workspace, draft, history);
  using own = openHistory(workspace);
  await scanWithProgress(own);
  backtest(own.index, [{ triggers, project: project ?? undefined, stopping: true }]).forEach(
    requirePassing,
  );
  return undefined;
}

/** Says where a lesson will not do what the triggers that were `given` seem to ask for. */
export function warnOfCaveats(workspace: Workspace, lesson: Lesson, given: Triggers): void {
  const { id, tier, triggers, conditions } = lesson;
  if (tier === "reminder" && conditions && canStopCalls(triggers)) {
    warn(
      `A reminder arrives after the call. To stop it, run \`compound lesson move ${id} --tier guard\``,
    );
  }
  if (conditions?.branch && readManifest(workspace.home).choices?.stateOnly) {
    warn("With --state-only no hook sees you switch branches. Run `compound sync` when you have");
  }
  for (const folder of lesson.project === workspace.here.project && conditions?.in || []) {
    if (!realPath(`${workspace.here.root}/${folder}`)) {
      warn(`The project has no folder "${folder}"`);
    }
  }
  const clashes = Map.groupBy(
    clashesOf(lesson, listLessons(workspace)),
    ({ askedBy, stoppedBy }) => askedBy === lesson ? stoppedBy : askedBy,
  );
  for (const [other, ways] of clashes) {
    const how = ways.map(({ command, askedBy, stoppedBy }) =>
      `${askedBy.id} asks for \`${command}\`, which ${stoppedBy.id} stops`
    );
    warn(
      `It clashes with the guard ${other.id} ("${shorten(other.text, 60)}"): ${how.join("; ")}\n` +
        `  Keep one: \`compound lesson remove ${other.id}\``,
    );
  }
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
  const figures = await checkGuard(workspace, before, draft, { force });
  const resumed = isSuspended(workspace.store, before.id);
  const after = before.shared
    ? await (await import("../../lib/learn/sharing/share.ts"))
      .reviseSharedLesson(workspace, before, draft, toForwardSlashes(userDirectory()))
    : reviseLesson(workspace, before, draft);
  refreshHead(workspace.store, workspace.here.root);
  warnOfCaveats(workspace, after, changes.triggers ?? {});
  warnOfRepeat(workspace, after);
  if (json) {
    return printJson({ ...lessonJson(after), resumed, backtest: figures && backtestJson(figures) });
  }
  const lifted = resumed ? ", and no longer suspended" : "";
  print(`${after.id} is ${placementText(after)}${lifted}.\n\n${lessonText(after)}`);
  if (figures?.sessions) print(`\n${figuresText(figures)}`);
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
