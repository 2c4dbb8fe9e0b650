import { UserError } from "../../lib/errors.ts";
import { TIERS } from "../../lib/lessons/lesson.ts";
import { accept, findCandidate } from "../../lib/queue/decide.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { openWorkspace } from "../context.ts";
import { keptText, lessonJson } from "../lesson_view.ts";
import { print, printJson } from "../terminal.ts";

export default defineCommand({
  summary: "Keep candidates as lessons",
  args: ["ID..."],
  flags: {
    tier: { choices: TIERS, help: "How it reaches the model (default: reminder)" },
    text: { value: "TEXT", help: "Your own wording" },
    force: { help: "Arm a guard even if it fails its backtest" },
    ...JSON_FLAG,
  },
  examples: ["compound queue accept 3f9a", "compound queue accept 3f9a --tier guard"],
  run({ json, ...acceptance }, ...ids): void {
    if (acceptance.text !== undefined && ids.length > 1) {
      throw new UserError("--text can word only one candidate", "Accept them one at a time");
    }
    using workspace = openWorkspace();
    const kept = ids.map((id) => findCandidate(workspace, id)).map((candidate) => {
      const result = accept(workspace, candidate, acceptance);
      if (!json) print(keptText(result));
      return result.lesson;
    });
    if (json) printJson({ lessons: kept.map(lessonJson) });
  },
});
