import { checkedQuote } from "../../../lib/skills/forge/input.ts";
import { retireSkill } from "../../../lib/skills/forge/retire.ts";
import { SKILL_SCOPES } from "../../../lib/skills/skill/install.ts";
import { defineCommand, JSON_FLAG, required } from "../../base/command.ts";
import { warn } from "../../base/terminal.ts";
import { openWithLessons } from "../../learn/lesson_workspace.ts";
import { printResult } from "../forge_context.ts";

export default defineCommand({
  summary: "Move a skill to the archive, with the reason. Nothing is deleted",
  args: ["NAME"],
  flags: {
    why: { value: "TEXT", help: "Why it should no longer be used" },
    scope: { choices: SKILL_SCOPES, help: "Which one, if both you and the project have it" },
    ...JSON_FLAG,
  },
  examples: ['compound skill retire tag-release --why "CI tags releases now"'],
  async run(flags, name): Promise<void> {
    const why = checkedQuote("--why", required("--why", flags.why, "Say why it is retired"));
    using workspace = await openWithLessons();
    const retired = retireSkill(workspace, name, { why, scope: flags.scope });
    for (const id of retired.sharedPointers) {
      warn(`A shared lesson still names it. Remove that with \`compound lesson remove ${id}\``);
    }
    printResult(flags, retired, `Retired "${name}". It is kept in ${retired.archive}`);
  },
});
