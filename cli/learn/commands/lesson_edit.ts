import { UserError } from "../../../lib/base/errors.ts";
import { CONDITION_NAMES } from "../../../lib/learn/conditions/table.ts";
import { findLesson } from "../../../lib/learn/lessons/keep.ts";
import { SCOPES, TEXT_LISTS, TIERS } from "../../../lib/learn/lessons/lesson.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { editText } from "../../base/editor.ts";
import { changeLesson, FORCE_FLAG } from "../lesson_change.ts";
import { openWithLessons } from "../lesson_workspace.ts";
import { RULE_FLAGS, ruleIn } from "../rule_flags.ts";

const KINDS = [...TEXT_LISTS, "signatures", ...CONDITION_NAMES];

export default defineCommand({
  summary: "Change a lesson with flags, or its text in your editor",
  args: ["ID", "[TEXT]"],
  flags: {
    text: { value: "TEXT", help: "The new text" },
    tier: { choices: TIERS, help: "The new tier" },
    scope: { choices: SCOPES, help: "The new scope" },
    ...RULE_FLAGS,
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
    const given = ruleIn({ ...flags, scope: scope ?? lesson.scope }, workspace.here);
    const dropped = (names: readonly string[]): object =>
      Object.fromEntries(
        flags.drop.filter((name) => names.includes(name)).map((name) => [name, []]),
      );
    const triggers = { ...dropped([...TEXT_LISTS, "signatures"]), ...given.triggers };
    const conditions = { ...dropped(CONDITION_NAMES), ...given.conditions };
    const { mode } = given;
    const byFlags = (tier ?? scope ?? why ?? mode) !== undefined ||
      Object.keys({ ...triggers, ...conditions }).length > 0;
    const text = typed ?? flags.text ?? (byFlags ? undefined : await editText(lesson.text));
    await changeLesson(
      workspace,
      lesson,
      { text, tier, scope, why, triggers, conditions, mode },
      flags,
    );
  },
});
