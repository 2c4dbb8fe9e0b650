/** Going through candidates with a person, one key each. */

import { UserError } from "../lib/errors.ts";
import { hasTrigger } from "../lib/lessons/lesson.ts";
import { type Candidate, canGuard, triggersOf } from "../lib/queue/candidates.ts";
import { accept, decline, wordingOf } from "../lib/queue/decide.ts";
import type { Workspace } from "../lib/workspace.ts";
import { candidateText } from "./candidate_view.ts";
import { keptText } from "./lesson_view.ts";
import { chooseKey, confirm, editLine } from "./prompts.ts";
import { notice, print } from "./terminal.ts";

/** Asks about each candidate, a page at a time, until they are done or the person is. */
export async function review(
  workspace: Workspace,
  candidates: readonly Candidate[],
  page: number,
): Promise<void> {
  for (const [index, candidate] of candidates.entries()) {
    const left = candidates.length - index;
    if (index > 0 && index % page === 0 && !await confirm(`${left} more. Go on?`, false)) return;
    print(`\n${candidateText(candidate)}`);
    if (!await decideOn(workspace, candidate)) return;
  }
}

/** False if the person wants to stop. */
async function decideOn(workspace: Workspace, candidate: Candidate): Promise<boolean> {
  let text: string | undefined;
  while (true) {
    const key = await chooseKey("Keep it?", {
      g: canGuard(candidate) ? "accept as a guard, which stops the call once" : undefined,
      a: hasTrigger(triggersOf(candidate))
        ? "accept as a reminder"
        : "accept as a note in CLAUDE.md",
      e: "edit the text",
      s: "skip for now",
      d: "decline for good",
      q: "quit",
    });
    if (key === undefined || key === "q") return false;
    if (key === "e") {
      text = await editLine("The lesson", text ?? wordingOf(candidate)) ?? text;
      continue;
    }
    try {
      if (key === "d") decline(workspace, candidate);
      else if (key !== "s") {
        print(
          keptText(accept(workspace, candidate, { text, tier: key === "g" ? "guard" : undefined })),
        );
      }
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notice(`${error.message}. ${error.nextStep}.`);
    }
  }
}
