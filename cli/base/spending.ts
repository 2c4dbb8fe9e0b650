/** Whatever spends money first shows its ceiling, and needs a yes. */

import { UserError } from "../../lib/base/errors.ts";
import { askConsentOutright } from "./consent.ts";
import { paragraph } from "./layout.ts";
import { notice } from "./terminal.ts";

export const YES_FLAG = { yes: { help: "Spend up to the ceiling without asking" } } as const;

/** Shows `terms`, and gets a yes from `--yes` or from a person at the terminal. */
export async function agreedToSpend(terms: string, yes: boolean): Promise<boolean> {
  notice(paragraph(terms));
  return yes || await askConsentOutright("Go ahead?", "This costs money");
}

/** The amount that a flag was given. */
export function parseDollars(typed: string | undefined, flag = "--max-cost"): number | undefined {
  if (typed === undefined) return undefined;
  const amount = /^\$?\d*\.?\d+$/.test(typed) ? Number(typed.replace("$", "")) : 0;
  if (amount > 0) return amount;
  throw new UserError(`${flag} cannot be "${typed}"`, "Give dollars above 0, such as 2.50");
}
