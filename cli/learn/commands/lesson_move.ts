import { UserError } from "../../../lib/base/errors.ts";
import { findLesson } from "../../../lib/learn/lessons/keep.ts";
import { SCOPES, TIERS } from "../../../lib/learn/lessons/lesson.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { changeLesson, FORCE_FLAG } from "../lesson_change.ts";
import { openWithLessons } from "../lesson_workspace.ts";

export default defineCommand({
  summary: "Move a lesson to another tier or scope, with its id and history",
  args: ["ID"],
  flags: {
    tier: { choices: TIERS, help: "The new tier" },
    scope: { choices: SCOPES, help: "The new scope" },
    ...FORCE_FLAG,
    ...JSON_FLAG,
  },
  examples: ["compound lesson move 3f9a --tier guard", "compound lesson move 3f9a --scope global"],
  async run({ tier, scope, ...options }, id): Promise<void> {
    if (!tier && !scope) throw new UserError("Missing where to move it", "Give --tier or --scope");
    using workspace = await openWithLessons();
    await changeLesson(workspace, findLesson(workspace, id), { tier, scope }, options);
  },
});
