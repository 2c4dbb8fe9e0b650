import { UserError } from "../../../lib/base/errors.ts";
import { refreshHead } from "../../../lib/learn/conditions/head.ts";
import { type Draft, draftLesson, lessonOf } from "../../../lib/learn/lessons/draft.ts";
import { addLesson, findTwin } from "../../../lib/learn/lessons/keep.ts";
import { hasTrigger, SCOPES, TIERS } from "../../../lib/learn/lessons/lesson.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { keepForTheme } from "../../../lib/learn/lessons/theme_lessons.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { HISTORY_FLAGS } from "../../base/context.ts";
import { print, printJson } from "../../base/terminal.ts";
import { checkGuard, FORCE_FLAG, warnOfCaveats } from "../lesson_change.ts";
import { type Origin, originOf, textOf } from "../lesson_origin.ts";
import { keptText, lessonJson, lessonText, ruleText } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";
import { warnOfRepeat } from "../note_warning.ts";
import {
  backtestJson,
  backtestOnHistory,
  backtestText,
  figuresText,
  type HistoryFlags,
} from "../rule_backtest.ts";
import { RULE_FLAGS, ruleIn } from "../rule_flags.ts";

export default defineCommand({
  summary: "Write a lesson of your own",
  args: ["[TEXT]"],
  flags: {
    tier: { choices: TIERS, help: "Default: reminder with a trigger, else note" },
    scope: { choices: SCOPES, help: "Where it holds (default: project)" },
    ...RULE_FLAGS,
    why: { value: "TEXT", help: "The reason, for the record" },
    from: { value: "ID", help: "The theme or candidate that it comes from" },
    skill: { value: "NAME", help: "Point the agent to this installed skill" },
    "dry-run": { help: "Keep nothing: show how often it was broken, with examples" },
    transcripts: { value: "DIR", help: "Backtest on these transcripts instead of your own" },
    since: HISTORY_FLAGS.since,
    ...FORCE_FLAG,
    ...JSON_FLAG,
  },
  examples: [
    'compound lesson add "The API server needs Node 22"',
    'compound lesson add "Use pnpm test" --tier guard --command "npm test"',
    'compound lesson add "Run the generator after a schema change" --path "db/*.sql"',
    'compound lesson add "Lint before committing" --tier guard --command "git commit" --unless-ran "make lint" --dry-run',
    'compound lesson add "Branch from dev, never from main" --from 3f9a',
    "compound lesson add --from 3f9a --skill address-review",
  ],
  async run(flags, typed?: string): Promise<void> {
    using workspace = await openWithLessons();
    const text = textOf(workspace, typed, flags.skill);
    const { triggers: own, conditions, mode } = ruleIn(flags, workspace.here);
    const origin: Origin = flags.from === undefined
      ? { project: workspace.here.project, triggers: own }
      : originOf(workspace, flags.from, flags, own);
    const asked = draftLesson({
      text,
      tier: flags.tier,
      ...origin,
      scope: flags.scope ?? origin.scope,
      conditions,
      mode,
      why: flags.why,
    });
    if (flags["dry-run"]) return showBacktest(workspace, asked, flags);
    const twin = findTwin(workspace, asked);
    // Only a flag changes a lesson that is there already. The defaults would quietly disarm a guard.
    const inPlace = twin && !flags.tier && !mode
      ? { ...asked, tier: twin.tier, triggers: twin.triggers }
      : asked;
    const draft = twin?.mode && !mode && inPlace.tier === "guard"
      ? { ...inPlace, mode: twin.mode }
      : inPlace;
    const figures = await checkGuard(workspace, twin, draft, flags);

    const kept = (origin.isTheme ? keepForTheme : addLesson)(workspace, draft);
    refreshHead(workspace.store, workspace.here.root);
    warnOfCaveats(workspace, kept.lesson, own);
    warnOfRepeat(workspace, kept.lesson);
    const standing = { suspended: isSuspended(workspace.store, kept.lesson.id) };
    if (flags.json) {
      return printJson({
        ...lessonJson(kept.lesson, standing),
        added: kept.added,
        backtest: figures && backtestJson(figures),
      });
    }
    print(`${keptText(kept)}\n\n${lessonText(kept.lesson, standing)}`);
    if (figures?.sessions) print(`\n${figuresText(figures)}`);
  },
});

function showBacktest(
  workspace: Workspace,
  draft: Draft,
  flags: HistoryFlags & { json: boolean },
): void {
  if (!hasTrigger(draft.triggers)) {
    throw new UserError(
      "A lesson with no trigger cannot be backtested",
      "Add --command, --tool, --path or --at finish",
    );
  }
  warnOfCaveats(workspace, lessonOf(draft, { id: "ID", lineage: "", created: 0 }), {});
  const result = backtestOnHistory(workspace, draft, flags);
  if (flags.json) return printJson({ added: false, backtest: backtestJson(result) });
  print(`${ruleText(draft)}\n\n${backtestText(result)}\n\nNothing was kept.`);
}
