import { UserError } from "../../../lib/base/errors.ts";
import { findLesson } from "../../../lib/learn/lessons/keep.ts";
import { SCOPES, TEXT_LISTS, TIERS } from "../../../lib/learn/lessons/lesson.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { editText } from "../../base/editor.ts";
import { changeLesson, FORCE_FLAG, TRIGGER_FLAGS, triggersIn } from "../lesson_change.ts";
import { openWithLessons } from "../lesson_workspace.ts";

const KINDS = [...TEXT_LISTS, "signatures"];

export default defineCommand({
  summary: "Change a lesson with flags, or its text in your editor",
  args: ["ID", "[TEXT]"],
  flags: {
    text: { value: "TEXT", help: "The new text" },
    tier: { choices: TIERS, help: "The new tier" },
    scope: { choices: SCOPES, help: "The new scope" },
    ...TRIGGER_FLAGS,
    drop: {
      value: "KIND",
      choices: KINDS,
      repeatable: true,
      help: `Clear one of: ${KINDS.join(", ")}`,
    },
    why: { value: "TEXT", help: "The reason, for the record" },
    ...FORCE_FLAG,
    ...JSON_FLAG,
  },
  examples: [
    "compound lesson edit 3f9a",
    'compound lesson edit 3f9a --text "Use pnpm test --run" --command "npm test"',
    "compound lesson edit 3f9a --drop keywords",
  ],
  async run(flags, id, typed?: string): Promise<void> {
    if (typed !== undefined && flags.text !== undefined) {
      throw new UserError("The text is given twice", "Give it as an argument, or with --text");
    }
    using workspace = await openWithLessons();
    const lesson = findLesson(workspace, id);
    const { tier, scope, why } = flags;
    const dropped = Object.fromEntries(flags.drop.map((list) => [list, []]));
    const triggers = { ...dropped, ...triggersIn(flags) };
    const byFlags = (tier ?? scope ?? why) !== undefined || Object.keys(triggers).length > 0;
    const text = typed ?? flags.text ?? (byFlags ? undefined : await editText(lesson.text));
    await changeLesson(workspace, lesson, { text, tier, scope, why, triggers }, flags);
  },
});
