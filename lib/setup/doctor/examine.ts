/** Running every check. To add one, write it and give it a row in the table. */

import { INTERRUPTED } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { remedyFor } from "../../base/files/file_errors.ts";
import { scratchFolder } from "../../base/files/scratch.ts";
import { isSystemError } from "../../base/files/unless.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine } from "../../base/text.ts";
import { explainUnavailable, UnavailableStore } from "../../base/unavailable_store.ts";
import { checkActivity, checkForges, checkHookErrors } from "./activity.ts";
import { checkLessons, checkListing, checkSkills } from "./content.ts";
import { type Check, fail, type Finding, type Installation } from "./finding.ts";
import { checkHooks, checkStatusLine } from "./hooks.ts";
import { checkPaid, checkReview } from "./paid.ts";
import { checkPrecheck } from "./precheck.ts";
import { checkBundles, checkDeno, checkHost, checkLauncher } from "./programs.ts";
import { checkSecrets } from "./secrets.ts";
import { checkConfig, checkHostSettings } from "./settings.ts";
import { checkSandbox, checkStore, checkWritable } from "./state.ts";

/** Causes come before their effects, so the first remedy is the one to try first. */
const CHECKS: Record<string, Check> = {
  deno: checkDeno,
  host: checkHost,
  settings: checkHostSettings,
  bundles: checkBundles,
  store: checkStore,
  writable: checkWritable,
  hooks: checkHooks,
  precheck: checkPrecheck,
  statusline: checkStatusLine,
  launcher: checkLauncher,
  activity: checkActivity,
  errors: checkHookErrors,
  sandbox: checkSandbox,
  config: checkConfig,
  lessons: checkLessons,
  secrets: checkSecrets,
  skills: checkSkills,
  listing: checkListing,
  forges: checkForges,
  paid: checkPaid,
  review: checkReview,
};

/** A finding, under the name of the check that made it. */
export interface Result extends Finding {
  check: string;
}

/** The findings of all checks, each as soon as it is made. */
export async function* examine(found: Omit<Installation, "scratch">): AsyncGenerator<Result> {
  using folder = scratchFolder();
  const installation = { ...found, scratch: folder.path };
  for (const [check, run] of Object.entries(CHECKS)) {
    for (const { status, message, remedy } of await runCheck(run, installation)) {
      yield { check, status, message: oneLine(maskSecrets(message)), remedy };
    }
  }
}

/** A check that cannot finish has failed, and the others still run. */
async function runCheck(check: Check, installation: Installation): Promise<Finding[]> {
  try {
    return await check(installation);
  } catch (error) {
    if (error instanceof UnavailableStore) {
      const { message, nextStep } = explainUnavailable(error);
      return [fail(message, nextStep)];
    }
    if (error instanceof UserError) {
      if (error.exitCode === INTERRUPTED) throw error;
      return [fail(error.message, error.nextStep)];
    }
    if (!isSystemError(error)) throw error;
    return [fail(error.message, remedyFor(error, "Check its permissions"))];
  }
}
