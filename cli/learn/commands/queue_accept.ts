import { UserError } from "../../../lib/base/errors.ts";
import { callingSession } from "../../../lib/host/folders.ts";
import { lessonsById } from "../../../lib/learn/lessons/catalog.ts";
import { type Lesson, TIERS } from "../../../lib/learn/lessons/lesson.ts";
import { isSuspended, resume } from "../../../lib/learn/lessons/suspension.ts";
import type { Candidate } from "../../../lib/learn/queue/candidates.ts";
import {
  accept,
  type Acceptance,
  acceptUnasked,
  candidatesById,
  findCandidate,
} from "../../../lib/learn/queue/decide.ts";
import { tryFindTheme } from "../../../lib/learn/queue/find_theme.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import type { Agent } from "../../../lib/learn/queue/unasked.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { ownProject } from "../../base/own_project.ts";
import { print, printJson, warn } from "../../base/terminal.ts";
import { keptText, lessonJson } from "../lesson_view.ts";
import { warnOfRepeat } from "../note_warning.ts";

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
    const [session, project] = [callingSession(), ownProject(workspace)];
    const agent = session === undefined ? undefined : { session, project: project! };
    // Every id is looked up before anything is kept, so that a mistyped one changes nothing.
    const found = ids.map((id) => suspendedLesson(workspace, id) ?? candidateOnly(workspace, id));
    const lessons = found.map((each) => {
      const { lesson, said } = "tier" in each
        ? bringBack(workspace, each, acceptance, agent)
        : keep(workspace, each, acceptance, agent);
      if (!json) print(said);
      return lesson;
    });
    if (json) printJson({ lessons: lessons.map((lesson) => lessonJson(lesson)) });
  },
});

interface Done {
  lesson: Lesson;
  said: string;
}

/** A theme has no words of its own to keep, so its id gets the commands that give it some. */
function candidateOnly(workspace: Workspace, id: string): Candidate {
  const isCandidate = candidatesById(workspace, id.toLowerCase()).length > 0;
  using found = isCandidate ? undefined : tryFindTheme(workspace, id);
  if (!found) return findCandidate(workspace, id);
  throw new UserError(
    `${found.theme.id} is a theme, which is kept as a rule or a skill`,
    `Run \`compound lesson add TEXT --from ${id}\`, or \`compound forge start NAME --from ${id}\``,
  );
}

function keep(
  workspace: Workspace,
  candidate: Candidate,
  acceptance: Acceptance,
  agent?: Agent,
): Done {
  const result = agent
    ? acceptUnasked(workspace, candidate, acceptance, agent)
    : accept(workspace, candidate, acceptance);
  if (candidate.policy.pointsToSession && result.lesson.text === candidate.text) {
    warn(
      `An audit only counts edits. Say what was learned with ` +
        `\`compound lesson edit ${result.lesson.id} --text TEXT\``,
    );
  }
  warnOfRepeat(workspace, result.lesson);
  return { lesson: result.lesson, said: keptText(result) };
}

function bringBack(
  { store }: Workspace,
  lesson: Lesson,
  acceptance: Acceptance,
  agent?: Agent,
): Done {
  const { tier = lesson.tier, text = lesson.text } = acceptance;
  if (agent) {
    throw new UserError("This lesson is suspended", "Leave it to the person to bring it back");
  }
  if (tier !== lesson.tier || text !== lesson.text) {
    throw new UserError(
      "This lesson is suspended, and accepting only brings it back as it is",
      `To change it as well, run \`compound lesson edit ${lesson.id}\` with the same flags`,
    );
  }
  resume(store, lesson.id);
  return { lesson, said: `${lesson.id} is in force again.` };
}

function suspendedLesson({ store }: Workspace, id: string): Lesson | undefined {
  const [lesson, ...others] = lessonsById(store, id.toLowerCase());
  return id !== "" && lesson && others.length === 0 && isSuspended(store, lesson.id)
    ? lesson
    : undefined;
}
