import { counted, dayOf } from "../../../lib/base/text.ts";
import { deliveriesOf } from "../../../lib/learn/lessons/deliver.ts";
import { findLesson } from "../../../lib/learn/lessons/keep.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { candidatesById } from "../../../lib/learn/queue/decide.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { alignColumns, paragraph } from "../../base/layout.ts";
import { requireOwnProject } from "../../base/own_project.ts";
import { print, printJson, styled } from "../../base/terminal.ts";
import { evidenceJson } from "../candidate_view.ts";
import { lessonJson, lessonText } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";

const LATEST = 10;

export default defineCommand({
  summary: "Show a lesson with its evidence and deliveries",
  args: ["ID"],
  flags: JSON_FLAG,
  examples: ["compound lesson show 3f9a"],
  async run({ json }, id): Promise<void> {
    using workspace = await openWithLessons();
    const lesson = findLesson(workspace, id);
    requireOwnProject(workspace, lesson.project);
    const [candidate] = candidatesById(workspace, lesson.lineage);
    const evidence = candidate?.evidence ?? [];
    const deliveries = deliveriesOf(workspace.store, lesson.id);
    const standing = { suspended: isSuspended(workspace.store, lesson.id) };
    if (json) {
      return printJson({
        ...lessonJson(lesson, standing),
        evidence: evidenceJson(evidence),
        deliveries: deliveries.map((each) => ({ ...each, at: new Date(each.at).toISOString() })),
      });
    }
    print(lessonText(lesson, standing));
    if (lesson.why) print(paragraph(`Why: ${lesson.why}`, 2));
    printLatest(
      "Evidence",
      evidence.map(({ at, session, recovery, cost }) => [
        dayOf(at),
        `session ${session.slice(0, 8)}`,
        recovery ? `recovered after ${counted(cost, "call")}` : candidate!.source,
      ]),
    );
    // A note is loaded by the host, and has deliveries only from its time in another tier.
    if (lesson.tier === "note" && deliveries.length === 0) return;
    printLatest(
      "Deliveries",
      deliveries.map(({ at, session, form, trigger, characters, outcome }) => [
        dayOf(at),
        `session ${session.slice(0, 8)}`,
        `${form}, by ${trigger}`,
        counted(characters, "character"),
        outcome,
      ]),
    );
  },
});

function printLatest(title: string, rows: string[][]): void {
  const count = rows.length > LATEST
    ? `the last ${LATEST} of ${rows.length}`
    : rows.length || "none";
  print(`\n${styled("bold", `${title}:`)} ${count}`);
  for (const line of alignColumns(rows.slice(-LATEST))) print(`  ${line}`);
}
