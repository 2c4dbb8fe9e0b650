/** Changing a setting that is more than a setting: it wires an entry, and may take a yes. */

import { UserError } from "../../lib/base/errors.ts";
import type { Home } from "../../lib/base/home.ts";
import { CLAIM_MODEL } from "../../lib/host/claim_prompt.ts";
import type { Switch } from "../../lib/host/wiring.ts";
import { ceiling, TERMS } from "../../lib/learn/review/terms.ts";
import { erasePromptsIfOff } from "../../lib/learn/themes/erase.ts";
import { takeSteps } from "../../lib/setup/install/carry_out.ts";
import { obstacleTo, planSwitch } from "../../lib/setup/install/rewire.ts";
import { planRefresh } from "../../lib/setup/install/status_line.ts";
import { changesOf, type Step } from "../../lib/setup/install/step.ts";
import { isOn, settingsAskingFor, switchOf } from "../../lib/setup/install/switches.ts";
import type { SettingName } from "../../lib/store/settings/settings.ts";
import { changeSetting } from "../../lib/store/settings/settings_file.ts";
import { askConsentOutright } from "../base/consent.ts";
import { paragraph } from "../base/layout.ts";
import { notice, warn } from "../base/terminal.ts";
import { applyAndReport, printChanges } from "./installer.ts";

/** What a person is told about each paid entry before they agree to it. */
const OFFERS: Partial<Record<Switch, { subject: string; terms: string[] }>> = {
  review: {
    subject: "The review",
    terms: [
      "With review.enabled on, a review starts unasked when a session that edited a lot has " +
      `ended, at most once in ${TERMS.cooldownHours} hours. It sends that session's prompts, ` +
      "commands and error lines, and the waiting candidates of all projects, with secrets " +
      "masked. `compound queue review --dry-run` shows what that looks like.",
      ceiling(),
    ],
  },
  claimModel: {
    subject: "The model check",
    terms: [
      "With gates.claim_model on, Claude Code sends the whole conversation to " +
      `${CLAIM_MODEL} at the end of every turn, in every project, on your account. There is no ` +
      "ceiling: the cost grows with the conversation. Claude Code makes the request itself, so " +
      "COMPOUND_DISABLE does not stop it, and its refusals are not in the ledger.",
    ],
  },
};

/** Sets a value, or with undefined takes it out, and rewires to match. False if the person says no. */
export async function changeAndRewire(
  home: Home,
  setting: SettingName,
  value: unknown,
  { project, yes = false }: { project?: string; yes?: boolean },
): Promise<boolean> {
  const change = (): void => changeSetting(home, setting, value, project);
  const name = switchOf(setting);
  const offer = name && OFFERS[name];
  if (offer && project === undefined && value !== undefined && isOn(value)) {
    const steps = planSwitch(name, home, true);
    printChanges(changesOf(steps));
    for (const term of offer.terms) notice(paragraph(term));
    if (!yes && !await askConsentOutright("Switch it on?", `${offer.subject} costs money`)) {
      return false;
    }
    await takeSteps(home, [...steps, { apply: change }]);
    return true;
  }
  change();
  if (name) await rewire(home, () => stepsToMatch(name, home));
  if (setting === "statusline.refresh") await rewire(home, () => planRefresh(home));
  if (setting === "history.prompts" && erasePromptsIfOff(home.state)) notice(paragraph(ERASED));
  return true;
}

const ERASED = "Deleted what you typed, with the themes and their merges. Lessons, skills, the " +
  "briefs of forges and the record of what you declined stay, and may quote you: " +
  "`compound forget` removes a text from those.";

function stepsToMatch(name: Switch, home: Home): Step[] {
  const isWanted = settingsAskingFor(name, home).length > 0;
  const obstacle = isWanted && obstacleTo(name, home);
  if (!obstacle) return planSwitch(name, home, isWanted);
  warn(`The setting has no effect yet. ${obstacle.message}.\n  ${obstacle.nextStep}.`);
  return [];
}

async function rewire(home: Home, plan: () => Step[]): Promise<void> {
  try {
    await applyAndReport(home, plan());
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const cause = `The setting is saved, but Claude Code was not rewired: ${error.message}`;
    throw new UserError(cause, error.nextStep, error.exitCode);
  }
}
