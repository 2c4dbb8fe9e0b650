import { counted } from "../../../lib/base/text.ts";
import { instructionFiles, LESSON_FOLDER } from "../../../lib/host/folders.ts";
import { refreshHead } from "../../../lib/learn/conditions/head.ts";
import { sharedLessonsAt } from "../../../lib/learn/lessons/shared_catalog.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { writeAgentsMd } from "../../../lib/learn/sharing/agents_md.ts";
import { misnamedFiles } from "../../../lib/learn/sharing/misnamed.ts";
import { syncCheckout } from "../../../lib/learn/sharing/sync.ts";
import { realPath } from "../../../lib/store/project/checkout.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { notice, print, printJson } from "../../base/terminal.ts";
import { lessonJson, problemText, ruleText } from "../lesson_view.ts";

export default defineCommand({
  summary: "Load this checkout's lesson files now, without waiting for the next session",
  flags: {
    "agents-md": { help: "Also write them as a block of AGENTS.md, for other agents" },
    ...JSON_FLAG,
  },
  examples: ["git pull && compound sync", "compound sync --agents-md"],
  async run({ json, "agents-md": forOthers }): Promise<void> {
    using workspace = openWorkspace();
    const { store, here } = workspace;
    // With --state-only, no hook can read the branch.
    refreshHead(store, here.root);
    const problems = [
      ...await syncCheckout(store, here, { force: true }),
      ...misnamedFiles(realPath(here.root) ?? here.root),
    ];
    const lessons = sharedLessonsAt(store, here.root);
    const agentsMd = forOthers
      ? writeAgentsMd(workspace, (lesson) => ruleText(lesson).replace(/^Fires/, "Applies"))
      : undefined;
    if (json) {
      const shown = lessons.map((each) =>
        lessonJson(each, { suspended: isSuspended(store, each.id) })
      );
      return printJson({ lessons: shown, problems, agentsMd });
    }
    for (const problem of problems) notice(`Skipped ${problemText(problem)}`);
    print(`Loaded ${counted(lessons.length, "lesson")} from ${here.root}/${LESSON_FOLDER}`);
    if (!agentsMd) return;
    print(agentsMd.changed ? `Wrote them to ${agentsMd.path}` : "AGENTS.md is up to date");
    if (lessons.length === 0 || instructionFiles("project", here.root).some(realPath)) return;
    notice("With no CLAUDE.md here, Claude Code too loads AGENTS.md into every request.");
  },
});
