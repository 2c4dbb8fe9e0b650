import { draftLesson } from "../../../lib/learn/lessons/draft.ts";
import { addLesson, findTwin } from "../../../lib/learn/lessons/keep.ts";
import { SCOPES, TIERS } from "../../../lib/learn/lessons/lesson.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { keepForTheme } from "../../../lib/learn/lessons/theme_lessons.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { print, printJson } from "../../base/terminal.ts";
import {
  checkGuard,
  FORCE_FLAG,
  TRIGGER_FLAGS,
  triggersIn,
  warnOfCaveats,
} from "../lesson_change.ts";
import { type Origin, originOf, textOf } from "../lesson_origin.ts";
import { keptText, lessonJson, lessonText } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";
import { warnOfRepeat } from "../note_warning.ts";

export default defineCommand({
  summary: "Write a lesson of your own",
  args: ["[TEXT]"],
  flags: {
    tier: { choices: TIERS, help: "Default: reminder with a trigger, else note" },
    scope: { choices: SCOPES, help: "Where it holds (default: project)" },
    ...TRIGGER_FLAGS,
    why: { value: "TEXT", help: "The reason, for the record" },
    from: { value: "ID", help: "The theme or candidate that it comes from" },
    skill: { value: "NAME", help: "Point the agent to this installed skill" },
    ...FORCE_FLAG,
    ...JSON_FLAG,
  },
  examples: [
    'compound lesson add "The API server needs Node 22"',
    'compound lesson add "Use pnpm test" --tier guard --command "npm test"',
    'compound lesson add "Run the generator after a schema change" --path "db/*.sql"',
    'compound lesson add "Branch from dev, never from main" --from 3f9a',
    "compound lesson add --from 3f9a --skill address-review",
  ],
  async run(flags, typed?: string): Promise<void> {
    using workspace = await openWithLessons();
    const text = textOf(workspace, typed, flags.skill);
    const own = triggersIn(flags);
    const origin: Origin = flags.from === undefined
      ? { project: workspace.here.project, triggers: own }
      : originOf(workspace, flags.from, flags, own);
    const asked = draftLesson({
      text,
      tier: flags.tier,
      ...origin,
      scope: flags.scope ?? origin.scope,
      why: flags.why,
    });
    const twin = findTwin(workspace, asked);
    // Only --tier moves a lesson that is there already. The default would quietly disarm a guard.
    const draft = twin && !flags.tier
      ? { ...asked, tier: twin.tier, triggers: twin.triggers }
      : asked;
    if (!flags.force) await checkGuard(workspace, twin, draft);

    const kept = (origin.isTheme ? keepForTheme : addLesson)(workspace, draft);
    warnOfCaveats(kept.lesson, own);
    warnOfRepeat(workspace, kept.lesson);
    const standing = { suspended: isSuspended(workspace.store, kept.lesson.id) };
    if (flags.json) return printJson({ ...lessonJson(kept.lesson, standing), added: kept.added });
    print(`${keptText(kept)}\n\n${lessonText(kept.lesson, standing)}`);
  },
});
