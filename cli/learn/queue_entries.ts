/** Choosing among the themes and candidates of a history. */

import { UserError } from "../../lib/base/errors.ts";
import type { Filter } from "../../lib/learn/mining/overview.ts";
import {
  type Candidate,
  isListed,
  isWaiting,
  listCandidates,
} from "../../lib/learn/queue/candidates.ts";
import { candidatesById, findCandidate } from "../../lib/learn/queue/decide.ts";
import { mine } from "../../lib/learn/queue/mine.ts";
import { type ListedTheme, listThemes, updateThemes } from "../../lib/learn/queue/themes.ts";
import { ALL_SOURCES } from "../../lib/learn/sources/sources.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { type History, HISTORY_FLAGS } from "../base/context.ts";

export const QUEUE_FLAGS = {
  ...HISTORY_FLAGS,
  transcripts: { value: "DIR", help: "Those that `learn --transcripts DIR` found" },
} as const;

/** What `--source` takes. */
export const SOURCE_CHOICES = ["theme", ...ALL_SOURCES.map(([name]) => name)];

/** What is worth a decision. With `source`, all from there that waits. With `all`, in any state. */
export function queueEntries(
  history: History,
  filter: Filter,
  { source, all = false }: { source: string | undefined; all?: boolean },
): { themes: ListedTheme[]; candidates: Candidate[] } {
  mine(history.index);
  updateThemes(history, filter.project);
  const isWanted = (name: string): boolean => name === (source ?? name);
  return {
    themes: (isWanted("theme") ? listThemes(history, filter) : [])
      .filter(({ proposed, state }) => all || (source ? state === "waiting" : proposed)),
    candidates: listCandidates(history, filter)
      .filter((each) => isWanted(each.source) && (all || (source ? isWaiting : isListed)(each))),
  };
}

/** The candidate with an id that is known to be no theme's. */
export function candidateInstead(workspace: Workspace, id: string): Candidate {
  mine(workspace.store);
  if (id !== "" && candidatesById(workspace, id.toLowerCase()).length > 0) {
    return findCandidate(workspace, id);
  }
  throw new UserError(`No theme or candidate has the id "${id}"`, "See `compound queue list`");
}
