/** Finding a theme by its id, in the person's own history or in one that they pointed to. */

import { UserError } from "../../base/errors.ts";
import { openStore } from "../../store/open.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import type { Store } from "../../store/store.ts";
import { otherIndexes } from "../history/other_indexes.ts";
import { type ListedTheme, listThemes } from "./themes.ts";

/** A theme, with the index that holds its prompts. That stays open until this is disposed. */
export interface FoundTheme extends Disposable {
  theme: ListedTheme;
  index: Store;
}

/** The theme with this id, of which the first few characters are enough, if there is one. */
export function tryFindTheme({ store: own, home }: Workspace, id: string): FoundTheme | undefined {
  if (id === "") return undefined;
  for (const directory of [undefined, ...otherIndexes(home.state)]) {
    using opened = new DisposableStack();
    const index = directory === undefined ? own : opened.use(openStore(directory));
    const found = listThemes({ index, own }, {}, id.toLowerCase());
    if (found.length > 1) {
      const ids = found.map((each) => each.id).join(", ");
      throw new UserError(`Several themes start with "${id}": ${ids}`, "Give more of the id");
    }
    if (!found[0]) continue;
    const kept = opened.move();
    return { theme: found[0], index, [Symbol.dispose]: () => kept.dispose() };
  }
  return undefined;
}

export function findTheme(workspace: Workspace, id: string): FoundTheme {
  const found = tryFindTheme(workspace, id);
  if (found) return found;
  throw new UserError(`No theme has the id "${id}"`, "See `compound learn --digest`");
}
