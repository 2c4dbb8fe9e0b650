import { unlessRefused } from "../../../lib/base/files/entries.ts";
import { counted } from "../../../lib/base/text.ts";
import {
  checkedLine,
  checkedName,
  checkedNumber,
  checkedQuote,
} from "../../../lib/skills/forge/input.ts";
import { START_REASONS } from "../../../lib/skills/forge/ledger.ts";
import { draftOf } from "../../../lib/skills/forge/scratch.ts";
import { startForge } from "../../../lib/skills/forge/start.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { notice, warn } from "../../base/terminal.ts";
import { openWithLessons } from "../../learn/lesson_workspace.ts";
import { archiveSentence, printResult, sessionOf } from "../forge_context.ts";
import { forgeJson } from "../forge_view.ts";

export default defineCommand({
  summary: "Open a forge. STEPS is 2, and 2 more for each round of review",
  args: ["NAME", "STEPS", "SUMMARY"],
  flags: {
    trigger: { value: "VERBATIM", help: "The words or the failure that led to it, as they were" },
    "trigger-kind": { value: "KIND", choices: START_REASONS, help: START_REASONS.join(", ") },
    from: { value: "ID", help: "The lesson or candidate that it grows from" },
    session: { value: "ID", help: "The session that owes the apply. By default the calling one" },
    ...JSON_FLAG,
  },
  examples: [
    'compound forge start tag-release 6 "Tag a release" --trigger "the tag is wrong again" --trigger-kind user-prompt',
  ],
  async run(flags, name, steps, summary): Promise<void> {
    const trigger = flags.trigger?.trim() ? checkedQuote("--trigger", flags.trigger) : null;
    const start = {
      name: checkedName(name),
      steps: checkedNumber("STEPS", steps, 1),
      summary: checkedLine("SUMMARY", summary),
      trigger,
      triggerKind: trigger !== null && flags["trigger-kind"] || "unrecorded" as const,
      from: flags.from ?? null,
      session: sessionOf(flags.session),
    };
    using workspace = await openWithLessons();
    const cwd = unlessRefused(Deno.cwd) ?? workspace.here.root;
    const { forge, reaped } = startForge(workspace, { ...start, cwd });
    for (const closing of reaped) {
      closing.warnings.forEach(warn);
      notice(`Reaped the stale forge of this name.${archiveSentence(closing)}`);
    }
    if (start.triggerKind === "unrecorded") {
      warn(
        `With no ${trigger ? "--trigger-kind" : "--trigger"}, its origin is logged as unrecorded`,
      );
    }
    const { directory, budget } = forge;
    const draft = draftOf(forge);
    printResult(
      flags,
      { ...forgeJson(forge), directory, draft, reaped: reaped.length > 0 },
      [
        `Started "${forge.name}" with ${counted(budget, "round")} of review.`,
        `  directory  ${directory}`,
        `  draft      ${draft}`,
      ].join("\n"),
    );
  },
});
