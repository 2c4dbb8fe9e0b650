import { UserError } from "../../../lib/base/errors.ts";
import { counted } from "../../../lib/base/text.ts";
import { INSTRUCTIONS } from "../../../lib/learn/review/instructions.ts";
import { draftQuestion, findSession, sizeOf } from "../../../lib/learn/review/question.ts";
import { failureOf, type Question } from "../../../lib/learn/review/records.ts";
import {
  review,
  type Reviewed,
  settleEarlier,
  takeTurn,
} from "../../../lib/learn/review/review.ts";
import { dueSession, unreviewedSessions } from "../../../lib/learn/review/schedule.ts";
import { ceiling, TERMS } from "../../../lib/learn/review/terms.ts";
import { logHookError } from "../../../lib/session/live/hook_log.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { readSettings } from "../../../lib/store/settings/settings.ts";
import { defineCommand, JSON_FLAG, type Values } from "../../base/command.ts";
import { agreedToSpend } from "../../base/consent.ts";
import { openWorkspace } from "../../base/context.ts";
import { notice, print, printJson, styled } from "../../base/terminal.ts";
import { reviewJson, reviewText } from "../review_view.ts";

const FLAGS = {
  "dry-run": { help: "Print what would be sent, and send nothing" },
  "yes": { help: "Agree to the cost without being asked" },
  "if-due": {
    help: `As the hook does: only with review.enabled on, and once in ${TERMS.cooldownHours} hours`,
  },
  ...JSON_FLAG,
} as const;

type Flags = Values<typeof FLAGS>;

export default defineCommand({
  summary: "Pay a model for advice on the queue: keep, reword or drop",
  args: ["[SESSION]"],
  flags: FLAGS,
  examples: ["compound queue review --dry-run", "compound queue review 7c1e04 --yes"],
  async run(flags, typed?: string): Promise<number | void> {
    if (typed !== undefined && flags["if-due"]) {
      throw new UserError("--if-due chooses the session itself", "Leave out one of the two");
    }
    using workspace = openWorkspace();
    const named = typed === undefined ? undefined : findSession(workspace, typed);
    if (flags["dry-run"]) return preview(await questionFor(workspace, flags, named), flags);
    try {
      return report(workspace, await reviewQueue(workspace, flags, named), flags);
    } catch (error) {
      // When the hook started this, nobody is reading.
      if (flags["if-due"]) logHookError(workspace.home.state, "review", error);
      throw error;
    }
  },
});

function isDue({ home, store }: Workspace): boolean {
  return readSettings(home.state)["review.enabled"] && dueSession(store) !== undefined;
}

async function questionFor(
  workspace: Workspace,
  flags: Flags,
  named: string | undefined,
): Promise<Question | undefined> {
  const { store } = workspace;
  if (!flags["if-due"]) {
    return await draftQuestion(workspace, named ?? unreviewedSessions(store)[0]);
  }
  return isDue(workspace) ? await draftQuestion(workspace, dueSession(store)) : undefined;
}

/** The reviews that this run dealt with: any whose saved answer was left over, then a new one. */
async function reviewQueue(
  workspace: Workspace,
  flags: Flags,
  named: string | undefined,
): Promise<Reviewed[]> {
  if (flags["if-due"] && !isDue(workspace)) return [];
  using turn = takeTurn(workspace.store);
  if (!turn && flags["if-due"]) return [];
  if (!turn) throw new UserError("Another review is running", "Wait for it to end");

  const earlier = settleEarlier(workspace.store).filter(({ status }) => status !== "failed");
  // A person who came to apply a saved answer is not asked for money in the same breath.
  if (!flags["if-due"] && earlier.some(({ status }) => status === "applied")) return earlier;
  const question = await questionFor(workspace, flags, named);
  if (!question) return earlier;
  notice(`To send: ${summaryOf(question)}.`);
  if (!await agreedToSpend(ceiling(), flags.yes)) return earlier;
  return [...earlier, await review(workspace.store, question)];
}

function summaryOf({ candidates, session, material }: Question): string {
  const digest = session === null ? "" : ` and the digest of session ${session}`;
  const count = counted(Object.keys(candidates).length, "candidate");
  return `${count}${digest}, ${counted(sizeOf(material), "byte")}`;
}

function preview(question: Question | undefined, { json }: Flags): void {
  if (json) {
    const request = question && {
      session: question.session,
      candidates: Object.keys(question.candidates),
      bytes: sizeOf(question.material),
      model: TERMS.model,
      budgetDollars: TERMS.dollars,
      instructions: INSTRUCTIONS,
      material: question.material,
    };
    return printJson({ request: request ?? null });
  }
  if (!question) return notice("There is nothing to review.");
  print(`${INSTRUCTIONS}\n\n${question.material}`);
  notice(`\nDry run: nothing was sent. To send: ${summaryOf(question)}.\n${ceiling()}`);
}

function report({ store }: Workspace, reviews: readonly Reviewed[], { json }: Flags): number {
  if (json) printJson({ reviews: reviews.map((each) => reviewJson(store, each)) });
  else if (reviews.length === 0) print("Nothing was reviewed.");
  for (const each of reviews) {
    if (each.status !== "applied") {
      const { reason, nextStep } = failureOf(store, each);
      const label = each === reviews.at(-1)
        ? styled("red", "error:")
        : styled("yellow", "warning:");
      notice(`${label} ${reason}\n  ${nextStep}`);
    } else if (!json) print(reviewText(each));
  }
  return (reviews.at(-1)?.status ?? "applied") === "applied" ? 0 : 1;
}
