import { findHome } from "../../../lib/base/home.ts";
import { toForwardSlashes } from "../../../lib/base/paths.ts";
import { counted } from "../../../lib/base/text.ts";
import { transcriptsFolder } from "../../../lib/host/folders.ts";
import { transcriptsAt } from "../../../lib/learn/history/other_indexes.ts";
import { allLessons } from "../../../lib/learn/lessons/catalog.ts";
import { LEARNING } from "../../../lib/session/replay/learning.ts";
import { replay, type Replayed } from "../../../lib/session/replay/replay.ts";
import { openStore, storePath } from "../../../lib/store/open.ts";
import { realPath } from "../../../lib/store/project/checkout.ts";
import { allCheckouts } from "../../../lib/store/project/records.ts";
import { settingsReader } from "../../../lib/store/settings/settings.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { paragraph } from "../../base/layout.ts";
import { explainNoSessions, withProgress } from "../../base/progress.ts";
import { print, printJson, styled } from "../../base/terminal.ts";
import { gatesText } from "../replay_gates.ts";

export default defineCommand({
  summary: "Show what lessons and gates would have done in past sessions, changing nothing",
  flags: {
    transcripts: { value: "DIR", help: "Replay these transcripts instead of your own" },
    learn: { choices: LEARNING, help: "Candidates to keep along the way (default: confirmed)" },
    guards: { help: "Keep those that pass their backtest as guards" },
    ...JSON_FLAG,
  },
  examples: ["compound replay", "compound replay --learn all --guards"],
  async run({ transcripts, learn = "confirmed", guards, json }): Promise<void> {
    const { host, state } = findHome();
    const path = transcripts
      ? transcriptsAt(transcripts)
      : transcriptsFolder(toForwardSlashes(host));
    using own = realPath(toForwardSlashes(storePath(state))) ? openStore(state) : undefined;
    const settingsOf = settingsReader(state);
    const result = await withProgress((onProgress) =>
      replay(path, {
        learn,
        guards,
        lessons: own ? allLessons(own) : [],
        checkouts: own ? allCheckouts(own) : [],
        settingsOf: (project) => ({ ...settingsOf(project), "lessons.holdout": 0 }),
        onProgress,
      })
    );
    if (result.sessions === 0) explainNoSessions(path);
    const { unreadable, ...figures } = result;
    if (json) printJson({ ...figures, unreadableFiles: unreadable.length });
    else print(result.sessions > 0 ? resultText(result) : `There is no transcript in ${path}.`);
  },
});

function resultText(result: Replayed): string {
  const { sessions, failures, repeats, failuresWithLesson, goodCalls, interrupted, skippedLines } =
    result;
  const fired = result.lessons.filter(({ deliveries }) => deliveries > 0);
  const silent = result.lessons.length - fired.length;
  return [
    styled(
      "bold",
      `Replayed ${counted(sessions, "session")}, each knowing only what came before it.`,
    ),
    `  Prompts that repeated a theme of earlier sessions: ${result.repeatedPrompts.length} of ` +
    result.prompts,
    `  Failures: ${failures}, of which ${repeats} repeated an earlier session's`,
    `  Failures with a lesson waiting: ${failuresWithLesson} of ${failures}`,
    `  Good calls interrupted: ${interrupted} of ${goodCalls}`,
    ...skippedLines > 0 ? [`  Unreadable lines skipped: ${skippedLines}`] : [],
    ...result.unreadable.map(({ path, problem }) => `  Could not read ${path}: ${problem}`),
    ...fired.map(({ id, tier, text, deliveries }) =>
      `\n${styled("bold", id)}  ${tier}, delivered ${counted(deliveries, "time")}\n${
        paragraph(text, 2)
      }`
    ),
    ...silent > 0 ? [`\n${counted(silent, "lesson")} never fired.`] : [],
    `\n${gatesText(result.gates)}`,
  ].join("\n");
}
