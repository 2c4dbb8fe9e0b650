/** Going through candidates with a person, one key each. */

import { UserError } from "../../lib/base/errors.ts";
import { hasTrigger } from "../../lib/learn/lessons/lesson.ts";
import { type CandidateSummary, canGuard, triggersOf } from "../../lib/learn/queue/candidates.ts";
import { accept, decline, wordingOf } from "../../lib/learn/queue/decide.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { ask, chooseKey, editLine } from "../base/prompts.ts";
import { notice, print } from "../base/terminal.ts";
import { candidateText } from "./candidate_view.ts";
import { keptText } from "./lesson_view.ts";
import { warnOfRepeat } from "./note_warning.ts";

/** How questioning ended: with every answer given, by the person's choice, or by Ctrl-C. */
export type Ending = "done" | "quit" | "interrupted";

/** Asks about each candidate, a page at a time, until they are done or the person is. */
export async function triage(
  workspace: Workspace,
  candidates: readonly CandidateSummary[],
  page: number,
): Promise<Ending> {
  for (const [index, candidate] of candidates.entries()) {
    const left = candidates.length - index;
    const goesOn = index === 0 || index % page > 0 || await ask(`${left} more. Go on?`, false);
    if (!goesOn) return goesOn === undefined ? "interrupted" : "quit";
    print(`\n${candidateText(candidate)}`);
    const ending = await decideOn(workspace, candidate);
    if (ending !== "done") return ending;
  }
  return "done";
}

async function decideOn(workspace: Workspace, candidate: CandidateSummary): Promise<Ending> {
  let text: string | undefined;
  while (true) {
    const key = await chooseKey("Keep it?", {
      // First, so that a stray Enter changes nothing.
      s: "skip for now (or Enter)",
      g: canGuard(candidate) ? "accept as a guard, which stops the call once" : undefined,
      a: hasTrigger(triggersOf(candidate))
        ? "accept as a reminder"
        : "accept as a note in CLAUDE.md",
      e: "edit the text",
      d: "decline for good",
      q: "quit",
    });
    if (key === undefined) return "interrupted";
    if (key === "q") return "quit";
    if (key === "e") {
      text = await editLine("The lesson", text ?? wordingOf(candidate)) ?? text;
      continue;
    }
    try {
      if (key === "d") decline(workspace, candidate);
      else if (key !== "s") {
        const kept = accept(workspace, candidate, {
          text,
          tier: key === "g" ? "guard" : undefined,
        });
        print(keptText(kept));
        warnOfRepeat(workspace, kept.lesson);
      }
      return "done";
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notice(`${error.message}. ${error.nextStep}.`);
    }
  }
}
