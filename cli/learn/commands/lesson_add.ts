import { draftLesson } from "../../../lib/learn/lessons/draft.ts";
import { addLesson, findTwin } from "../../../lib/learn/lessons/keep.ts";
import { hasTrigger, SCOPES, TIERS } from "../../../lib/learn/lessons/lesson.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { triggersOf } from "../../../lib/learn/queue/candidates.ts";
import { findCandidate } from "../../../lib/learn/queue/decide.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { print, printJson } from "../../base/terminal.ts";
import {
  checkGuard,
  FORCE_FLAG,
  TRIGGER_FLAGS,
  triggersIn,
  warnOfCaveats,
} from "../lesson_change.ts";
import { keptText, lessonJson, lessonText } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";

export default defineCommand({
  summary: "Write a lesson of your own",
  args: ["TEXT"],
  flags: {
    tier: { choices: TIERS, help: "Default: reminder with a trigger, else note" },
    scope: { choices: SCOPES, help: "Where it holds (default: project)" },
    ...TRIGGER_FLAGS,
    why: { value: "TEXT", help: "The reason, for the record" },
    from: { value: "ID", help: "The candidate that it comes from" },
    ...FORCE_FLAG,
    ...JSON_FLAG,
  },
  examples: [
    'compound lesson add "The API server needs Node 22"',
    'compound lesson add "Use pnpm test" --tier guard --command "npm test"',
    'compound lesson add "Run the generator after a schema change" --path "db/*.sql"',
  ],
  async run(flags, text): Promise<void> {
    using workspace = await openWithLessons();
    const candidate = flags.from === undefined ? undefined : findCandidate(workspace, flags.from);
    const own = triggersIn(flags);
    const mined = candidate && !hasTrigger(own) && triggersOf(candidate, flags.tier === "guard");
    const asked = draftLesson({
      text,
      tier: flags.tier,
      scope: flags.scope ?? (candidate?.project === null ? "global" : "project"),
      project: candidate?.project || workspace.here.project,
      triggers: { ...mined, ...own },
      why: flags.why,
      lineage: candidate?.id,
    });
    const twin = findTwin(workspace, asked);
    // Only --tier moves a lesson that is there already. The default would quietly disarm a guard.
    const draft = twin && !flags.tier
      ? { ...asked, tier: twin.tier, triggers: twin.triggers }
      : asked;
    if (!flags.force) await checkGuard(workspace, twin, draft);

    const kept = addLesson(workspace, draft);
    warnOfCaveats(kept.lesson, own);
    const standing = { suspended: isSuspended(workspace.store, kept.lesson.id) };
    if (flags.json) return printJson({ ...lessonJson(kept.lesson, standing), added: kept.added });
    print(`${keptText(kept)}\n\n${lessonText(kept.lesson, standing)}`);
  },
});
