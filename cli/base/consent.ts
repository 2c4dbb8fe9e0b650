/** Getting a yes: from a person at the terminal, or from `--yes`. */

import { UserError } from "../../lib/base/errors.ts";
import { paragraph } from "./layout.ts";
import { isInteractive, notice } from "./terminal.ts";

/** Asks a person at the terminal. The prompt's library is loaded only then. */
export async function askConsent(question: string, byDefault: boolean): Promise<boolean> {
  const { ask } = await import("./prompts.ts");
  if (await ask(question, byDefault)) return true;
  notice("Nothing was changed.");
  return false;
}

/** Asks before an action that cannot be undone, and fails without a terminal. `stakes` says why, in a clause. */
export async function askConsentOutright(question: string, stakes: string): Promise<boolean> {
  if (isInteractive()) return await askConsent(question, false);
  throw new UserError(`${stakes}, and there is no terminal to ask on`, "Add --yes to go ahead");
}

export const YES_FLAG = { yes: { help: "Spend up to the ceiling without asking" } } as const;

/** Shows `terms`, and gets a yes from `--yes` or from a person at the terminal. */
export async function agreedToSpend(terms: string, yes: boolean): Promise<boolean> {
  notice(paragraph(terms));
  return yes || await askConsentOutright("Go ahead?", "This costs money");
}

/** The amount that `--max-cost` was given. */
export function parseDollars(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  const amount = /^\$?\d*\.?\d+$/.test(typed) ? Number(typed.replace("$", "")) : 0;
  if (amount > 0) return amount;
  throw new UserError(`--max-cost cannot be "${typed}"`, "Give dollars above 0, such as 2.50");
}
