/** What the sample's person keeps typing, what they make of it, and how the agent then does. */

import { saveChange } from "../../learn/lessons/changes.ts";
import { recordDecision } from "../../learn/lessons/decisions.ts";
import { lessonOf } from "../../learn/lessons/draft.ts";
import type { Triggers } from "../../learn/lessons/lesson.ts";
import { pointerText } from "../../learn/lessons/theme_lessons.ts";
import { listThemes, updateThemes } from "../../learn/queue/themes.ts";
import { themeTrigger } from "../../learn/triggers/theme.ts";
import type { Store } from "../../store/store.ts";
import type { Agent, SampleWorld } from "./agent.ts";
import type { Project } from "./story.ts";

/** The day on which the person gives the chore a skill, and the correction a rule. */
export const THEMES_KEPT_DAYS_AGO = 18;

const SKILL = "address-review";
const CHORE = [
  "address the review comments on the PR",
  "there are new review comments, please address them",
  "go through the review comments and address each",
  "address the review comments and push",
];

const CORRECTED_FILE = "src/amounts";
const RULE = "Amounts are Decimal, never float";
const CORRECTION = [
  "no floats for amounts, use Decimal",
  "amounts must be Decimal, not floats",
  "you used a float again, amounts are Decimal",
];

/** Asks for the shop's chore, or meets the ledger's correction, in some of the sessions. */
export async function playThemes(
  { random }: SampleWorld,
  agent: Agent,
  project: Project,
): Promise<void> {
  if (random(10) >= 7) return;
  if (project === "shop") {
    const pointer = await agent.prompt(CHORE[random(CHORE.length)]!, 3);
    if (pointer?.text && random(10) > 0) await agent.call({ skill: SKILL });
    await agent.call({ command: "gh pr view --comments", output: "Please rename this.\n" });
    await agent.call({ edit: "src/orders" });
    await agent.call({ command: "git push", output: "Done." });
    return;
  }
  const reminder = await agent.call({ edit: CORRECTED_FILE });
  if (reminder?.text?.includes(RULE) && random(10) > 0) return;
  await agent.prompt(CORRECTION[random(CORRECTION.length)]!, 2);
  await agent.call({ edit: CORRECTED_FILE });
}

/** Keeps both themes as they stand in the index. */
export function keepThemes(store: Store, created: number): void {
  const stores = { index: store, own: store };
  updateThemes(stores);
  for (const theme of listThemes(stores)) {
    const { id, project } = theme;
    const keep = (text: string, triggers: Triggers): void => {
      const draft = { text, triggers, project, tier: "reminder", scope: "project" } as const;
      recordDecision(store, id, "accepted");
      saveChange(store, undefined, lessonOf(draft, { id, lineage: id, created }));
    };
    if (CHORE.includes(theme.text)) keep(pointerText(SKILL), { themes: [themeTrigger(theme)] });
    if (CORRECTION.includes(theme.text)) keep(RULE, { paths: [CORRECTED_FILE] });
  }
}
