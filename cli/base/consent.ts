/** Getting a yes: from a person at the terminal, or from `--yes`. */

import { UserError } from "../../lib/base/errors.ts";
import { isInteractive, notice } from "./terminal.ts";

/** Asks a person at the terminal. The prompt's library is loaded only then. */
export async function askConsent(question: string, byDefault: boolean): Promise<boolean> {
  const { confirm } = await import("./prompts.ts");
  if (await confirm(question, byDefault)) return true;
  notice("Nothing was changed.");
  return false;
}

/** For what cannot be taken back, where silence is no yes. `stakes` says why, in a clause. */
export async function askConsentOutright(question: string, stakes: string): Promise<boolean> {
  if (isInteractive()) return await askConsent(question, false);
  throw new UserError(`${stakes}, and there is no terminal to ask on`, "Add --yes to go ahead");
}
