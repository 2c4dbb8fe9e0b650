import { backtest } from "../../lib/lessons/backtest.ts";
import { type Draft, draftLesson, requirePassing } from "../../lib/lessons/draft.ts";
import { addLesson, findTwin } from "../../lib/lessons/keep.ts";
import { hasTrigger, SCOPES, TIERS, type Triggers } from "../../lib/lessons/lesson.ts";
import { triggersOf } from "../../lib/queue/candidates.ts";
import { findCandidate } from "../../lib/queue/decide.ts";
import type { Workspace } from "../../lib/workspace.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { openHistory, openWorkspace } from "../context.ts";
import { keptText, lessonJson, lessonText } from "../lesson_view.ts";
import { scanWithProgress } from "../progress.ts";
import { print, printJson } from "../terminal.ts";

export default defineCommand({
  summary: "Write a lesson of your own",
  args: ["TEXT"],
  flags: {
    tier: { choices: TIERS, help: "Default: reminder with a trigger, else note" },
    scope: { choices: SCOPES, help: "Where it holds (default: project)" },
    command: {
      value: "CMD",
      repeatable: true,
      help: "Trigger: this program, with these arguments",
    },
    error: { value: "TEXT", repeatable: true, help: "Trigger: an error that has this text" },
    tool: { value: "NAME", repeatable: true, help: "Trigger: this skill, MCP tool or MCP server" },
    keyword: { value: "WORD", repeatable: true, help: "Trigger: a prompt with all the keywords" },
    path: { value: "GLOB", repeatable: true, help: "Trigger: an edit of a matching file" },
    fix: { value: "CMD", repeatable: true, help: "The working form, which never matches" },
    why: { value: "TEXT", help: "The reason, for the record" },
    from: { value: "ID", help: "The candidate that it comes from" },
    force: { help: "Arm a guard even if it fails its backtest" },
    ...JSON_FLAG,
  },
  examples: [
    'compound lesson add "The API server needs Node 22"',
    'compound lesson add "Use pnpm test" --tier guard --command "npm test"',
    'compound lesson add "Run the generator after a schema change" --path "db/*.sql"',
  ],
  async run(flags, text): Promise<void> {
    using workspace = openWorkspace();
    const candidate = flags.from === undefined ? undefined : findCandidate(workspace, flags.from);
    const own: Triggers = {
      commands: flags.command,
      errors: flags.error,
      tools: flags.tool,
      keywords: flags.keyword,
      paths: flags.path,
      fixes: flags.fix,
    };
    const draft = draftLesson({
      text,
      tier: flags.tier,
      scope: flags.scope ?? (candidate?.project === null ? "global" : "project"),
      project: candidate?.project || workspace.here.project,
      triggers: candidate && !hasTrigger(own) ? triggersOf(candidate, flags.tier === "guard") : own,
      why: flags.why,
      lineage: candidate?.id,
    });
    const arms = draft.tier === "guard" && findTwin(workspace, draft)?.tier !== "guard";
    if (arms && !flags.force) await checkGuard(workspace, draft);

    const kept = addLesson(workspace, draft);
    if (flags.json) return printJson({ ...lessonJson(kept.lesson), added: kept.added });
    print(`${keptText(kept)}\n\n${lessonText(kept.lesson)}`);
  },
});

async function checkGuard(workspace: Workspace, { triggers, project }: Draft): Promise<void> {
  using history = openHistory(workspace);
  await scanWithProgress(history);
  backtest(history.index, [{ triggers, project: project ?? undefined }]).forEach(requirePassing);
}
