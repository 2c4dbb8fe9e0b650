import { openStore } from "../../store/open.ts";
import { eraseFreePages } from "../../store/rewrite.ts";
import { otherIndexes } from "../history/other_indexes.ts";
import { applyPromptSetting } from "./setting.ts";

/** Applies `history.prompts` to every index, and leaves no deleted prompt in their files. */
export function erasePromptsIfOff(state: string): void {
  for (const directory of [state, ...otherIndexes(state)]) {
    using index = openStore(directory);
    if (applyPromptSetting(index)) eraseFreePages(index);
  }
}
