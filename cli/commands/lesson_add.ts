import { UserError } from "../../lib/errors.ts";
import { draftLesson } from "../../lib/lessons/draft.ts";
import { addLesson, findTwin } from "../../lib/lessons/keep.ts";
import { hasTrigger, type Lesson, SCOPES, TIERS } from "../../lib/lessons/lesson.ts";
import { neverStopped } from "../../lib/lessons/match.ts";
import { isSuspended } from "../../lib/lessons/suspension.ts";
import { triggersOf } from "../../lib/queue/candidates.ts";
import { findCandidate } from "../../lib/queue/decide.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { checkGuard, FORCE_FLAG, TRIGGER_FLAGS, triggersIn } from "../lesson_change.ts";
import { keptText, lessonJson, lessonText } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";
import { notice, print, printJson, styled } from "../terminal.ts";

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
    const circular = own.fixes?.find((fix) => own.commands?.includes(fix));
    if (circular) {
      throw new UserError(
        `"${circular}" is given as both the trigger and the fix`,
        "Give --command the call that fails, and --fix the one that works",
      );
    }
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
    for (const caveat of caveatsOf(kept.lesson, hasTrigger(own) || flags.fix.length > 0)) {
      notice(`${styled("yellow", "warning:")} ${caveat}`);
    }
    const standing = { suspended: isSuspended(workspace.store, kept.lesson.id) };
    if (flags.json) return printJson({ ...lessonJson(kept.lesson, standing), added: kept.added });
    print(`${keptText(kept)}\n\n${lessonText(kept.lesson, standing)}`);
  },
});

/** Where a lesson will not do what its flags seem to ask for. */
function caveatsOf({ tier, triggers }: Lesson, gaveTriggers: boolean): string[] {
  if (tier === "note" && gaveTriggers) {
    return ["A note is always loaded, so triggers and --fix have no effect on it"];
  }
  return (tier === "guard" ? neverStopped(triggers) : []).map((command) =>
    `\`${command}\` only gets a reminder: a guard never stops compound, or a call that just looks`
  );
}
