import { openStore } from "../../store/open.ts";
import { eraseFreePages } from "../../store/rewrite.ts";
import { otherIndexes } from "../history/other_indexes.ts";
import { applyPromptSetting } from "./setting.ts";

/** Applies `history.prompts` to every index, and leaves no deleted text in their files. True if any was. */
export function erasePromptsIfOff(state: string): boolean {
  let erased = false;
  for (const directory of [state, ...otherIndexes(state)]) {
    using index = openStore(directory);
    if (!applyPromptSetting(index)) continue;
    eraseFreePages(index);
    erased = true;
  }
  return erased;
}
