import { UserError } from "../../lib/errors.ts";
import { callingSession } from "../../lib/host/folders.ts";
import { lessonsById } from "../../lib/lessons/catalog.ts";
import { type Lesson, TIERS } from "../../lib/lessons/lesson.ts";
import { isSuspended, resume } from "../../lib/lessons/suspension.ts";
import { mine } from "../../lib/mining/mine.ts";
import { accept, findCandidate } from "../../lib/queue/decide.ts";
import type { Workspace } from "../../lib/workspace.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { openWorkspace } from "../context.ts";
import { keptText, lessonJson } from "../lesson_view.ts";
import { print, printJson } from "../terminal.ts";

export default defineCommand({
  summary: "Keep candidates as lessons, or bring back a suspended lesson",
  args: ["ID..."],
  flags: {
    tier: { choices: TIERS, help: "Default: reminder, or note if nothing can trigger it" },
    text: { value: "TEXT", help: "Your own wording" },
    force: { help: "Arm a guard even if it fails its backtest" },
    ...JSON_FLAG,
  },
  examples: ["compound queue accept 3f9a", "compound queue accept 3f9a --tier guard"],
  run({ json, ...acceptance }, ...ids): void {
    if (acceptance.text !== undefined && ids.length > 1) {
      throw new UserError("--text can word only one candidate", "Accept them one at a time");
    }
    using workspace = openWorkspace();
    mine(workspace.store);
    const byAgent = callingSession() !== undefined;
    const say = json ? () => {} : print;
    // Every id is looked up before anything is kept, so that a mistyped one changes nothing.
    const kept = ids.map((id) => suspendedLesson(workspace, id) ?? findCandidate(workspace, id))
      .map((found) => {
        if ("tier" in found) {
          if (byAgent) {
            throw new UserError(
              "This lesson is suspended",
              "Leave it to the person to bring it back",
            );
          }
          resume(workspace.store, found.id);
          say(`${found.id} is in force again.`);
          return found;
        }
        const result = accept(workspace, found, { ...acceptance, byAgent });
        say(keptText(result));
        return result.lesson;
      });
    if (json) printJson({ lessons: kept.map((lesson) => lessonJson(lesson)) });
  },
});

function suspendedLesson({ store }: Workspace, id: string): Lesson | undefined {
  const [lesson, ...others] = lessonsById(store, id);
  return lesson && others.length === 0 && isSuspended(store, lesson.id) ? lesson : undefined;
}
