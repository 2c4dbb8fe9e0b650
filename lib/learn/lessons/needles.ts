import { EDIT_WORDS } from "../conditions/shell_edits.ts";
import { conditionsOf } from "../conditions/table.ts";
import { type Lesson, listsOf } from "./lesson.ts";

/** Words of the commands that change a checkout's branch, or begin or end a merge. */
const HEAD_WORDS = ["checkout", "switch", "merge", "pull", "commit"];

/**
 * A lesson's rows in the index. Those of its triggers let a hook find it. The others name the events
 * that the hooks have to record for its conditions: `after-edit`, `after-command` and `branch`.
 */
export function needlesOf(
  { tier, triggers, conditions }: Lesson,
): [kind: string, needle: string][] {
  const rows = (kind: string, needles: readonly string[]): [string, string][] =>
    needles.map((needle) => [kind, needle]);
  const own = listsOf(triggers).flatMap(([kind, values]) => {
    const onEdits = tier === "guard" ? values.filter((value) => kind.moment(value) === "edit") : [];
    const beforeEdit = onEdits.flatMap((value) =>
      kind.lookup === "path" ? kind.needles([value]) : ""
    );
    return [...rows(kind.lookup, kind.needles(values)), ...rows("edit", beforeEdit)];
  });
  const all = conditionsOf(conditions);
  const needsEdits = triggers.at || all.some(([{ aboutEdits }]) => aboutEdits);
  const needsHead = conditions?.branch ||
    all.length > 0 && triggers.commands?.some((form) => /\bgit\b/.test(form));
  const needsWorktrees = needsEdits || all.length > 0 || own.some(([kind]) => kind === "edit");
  return [
    ...own,
    ...needsWorktrees ? rows("after-command", ["worktree"]) : [],
    ...rows("after-command", all.flatMap(([kind, values]) => kind.watches?.(values) ?? [])),
    ...needsEdits
      ? [...rows("after-edit", [""]), ...rows("after-command", [...EDIT_WORDS, "commit"])]
      : [],
    ...needsHead ? [...rows("branch", [""]), ...rows("after-command", HEAD_WORDS)] : [],
  ];
}
