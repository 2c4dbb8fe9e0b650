import { unlessSystemError } from "../../../lib/base/files/entries.ts";
import { counted } from "../../../lib/base/text.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import type { ListedTheme } from "../../../lib/learn/queue/themes.ts";
import { themeTrigger } from "../../../lib/learn/triggers/theme.ts";
import { type Forge, START_REASONS } from "../../../lib/skills/forge/forge.ts";
import { type ThemeFiles, writeThemeFiles } from "../../../lib/skills/forge/from_theme.ts";
import {
  checkedLine,
  checkedName,
  checkedNumber,
  checkedQuote,
} from "../../../lib/skills/forge/input.ts";
import { draftOf } from "../../../lib/skills/forge/scratch.ts";
import { startForge } from "../../../lib/skills/forge/start.ts";
import { defineCommand, JSON_FLAG, required } from "../../base/command.ts";
import { notice, warn } from "../../base/terminal.ts";
import { themeNamed } from "../../learn/lesson_origin.ts";
import { openWithLessons } from "../../learn/lesson_workspace.ts";
import { archiveSentence, printResult, sessionOf } from "../forge_context.ts";
import { forgeJson } from "../forge_view.ts";

const USAGE = "Usage: compound forge start NAME STEPS SUMMARY, or NAME --from THEME";

type Default = "name" | "steps" | "summary" | "trigger";

export default defineCommand({
  summary:
    "Open a forge. STEPS is 2, and 2 more for each round of review. A theme needs only a NAME",
  args: ["[NAME]", "[STEPS]", "[SUMMARY]"],
  flags: {
    trigger: { value: "VERBATIM", help: "The words or the failure that led to it, as they were" },
    "trigger-kind": { value: "KIND", choices: START_REASONS, help: START_REASONS.join(", ") },
    from: { value: "ID", help: "The theme, lesson or candidate that it grows from" },
    session: { value: "ID", help: "The session that owes the apply. By default the calling one" },
    ...JSON_FLAG,
  },
  examples: [
    "compound forge start address-review --from 3f9a",
    'compound forge start tag-release 6 "Tag a release" --trigger "the tag is wrong again" --trigger-kind user-prompt',
  ],
  async run(flags, name?: string, steps?: string, summary?: string): Promise<void> {
    using workspace = await openWithLessons();
    using found = themeNamed(workspace, flags.from);
    const theme = found?.theme;
    const given = theme && defaultsFor(theme);
    const usage = flags.from === undefined
      ? USAGE
      : `${USAGE}. No theme has the id "${flags.from}": see \`compound learn\``;
    const trigger = flags.trigger?.trim() ? flags.trigger : given?.trigger;
    const kind = flags["trigger-kind"] ?? (theme && "user-prompt");
    const { forge, reaped } = startForge(workspace, {
      name: checkedName(required("NAME", name ?? given?.name, usage)),
      steps: checkedNumber("STEPS", required("STEPS", steps ?? given?.steps, usage), 1),
      summary: checkedLine("SUMMARY", required("SUMMARY", summary ?? given?.summary, usage)),
      trigger: trigger === undefined ? null : checkedQuote("--trigger", trigger),
      triggerKind: trigger && kind || "unrecorded",
      from: theme?.id ?? flags.from ?? null,
      theme: theme && themeTrigger(theme),
      session: sessionOf(flags.session),
      cwd: unlessSystemError(Deno.cwd) ?? workspace.here.root,
    });
    for (const closing of reaped) {
      closing.warnings.forEach(warn);
      notice(`Reaped the stale forge of this name.${archiveSentence(closing)}`);
    }
    if (!trigger || !kind) {
      warn(
        `With no ${trigger ? "--trigger-kind" : "--trigger"}, its origin is logged as unrecorded`,
      );
    }
    if (theme && theme.project !== forge.project) {
      warn(
        `The theme is from ${theme.project}, and the skill will be for ${forge.project} alone.\n` +
          "  To have it there, finish with `forge done --scope global`, or start again in that folder.",
      );
    }
    const files = found && writeThemeFiles(forge, found);
    const { directory, budget } = forge;
    const draft = draftOf(forge);
    printResult(
      flags,
      { ...forgeJson(forge), directory, draft, reaped: reaped.length > 0, ...files },
      [
        `Started "${forge.name}" ${
          theme ? `from the theme ${theme.id}` : `with ${counted(budget, "round")} of review`
        }.`,
        `  directory  ${directory}`,
        `  draft      ${draft}`,
        ...files ? themeLines(forge, files) : [],
      ].join("\n"),
    );
  },
});

/** Builders and reviewers are shown the summary, and the ledger outlives prompts, so none is quoted. */
function defaultsFor({ id, sessions }: ListedTheme): Record<Default, string> {
  return {
    name: `chore-${id.slice(0, 6)}`,
    steps: "2",
    summary: `The chore of the theme ${id}`,
    trigger: `The theme ${id}, typed in ${counted(sessions, "session")}`,
  };
}

function themeLines(forge: Forge, { brief, suite, cases }: ThemeFiles): string[] {
  const routing = `${cases.mustFire} of your wordings and ${cases.mustNotFire} near misses`;
  return [
    `  brief      ${brief}`,
    `  routing    ${
      suite ? `${routing}, in the draft's evals/` : "no case: every wording names the skill"
    }`,
    "Read the brief, write SKILL.md in the draft, and then:",
    `  compound skill check ${shellWord(draftOf(forge))} --strict`,
    `  compound forge done --name ${shellWord(forge.name)}`,
  ];
}
