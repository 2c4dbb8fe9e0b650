/** What the session hook does about prompts and themes, besides indexing them. */

import { updateThemes } from "../../learn/queue/themes.ts";
import { isFirstWithPrompts, PROMPTS_KEPT } from "../../learn/themes/setting.ts";
import type { Store } from "../../store/store.ts";

/** Grouping more prompts than this would hold the host up, and waits for a command. */
const MOST_GROUPED_IN_HOOK = 1000;

/** Updates a project's themes at the end of a session, so that they appear with no `learn`. */
export function groupAtEnd(store: Store, project: string): void {
  const large = "SELECT 1 FROM prompts WHERE project = ? LIMIT 1 OFFSET ?";
  if (store.get(large, project, MOST_GROUPED_IN_HOOK)) return;
  updateThemes({ index: store, own: store }, project);
}

/** A line that tells the person that their prompts are kept, once. */
export function announcePrompts(store: Store, command: string): string | undefined {
  if (!isFirstWithPrompts(store, store)) return undefined;
  return `${PROMPTS_KEPT} \`${command} config set history.prompts off\``;
}
