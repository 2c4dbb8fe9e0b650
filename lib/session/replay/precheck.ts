/** What the hooks' word lists are to a live session: a quick way to tell that no lesson can match. */

import { type Lookup, LOOKUPS, type MatchInput } from "../../learn/triggers/match_input.ts";
import type { Store } from "../../store/store.ts";
import type { Replaying } from "../live/call_events.ts";

export interface Precheck extends Pick<Replaying, "mayMatch"> {
  /** Before a call, only a guard acts. */
  hasGuards: boolean;
  hasPromptTriggers: boolean;
}

const ANY_PROMPT: MatchInput = { prompt: "", themeWords: new Set() };

/** The pre-check for the index of triggers as it stands, whichever projects its rows are for. */
export function precheckOf(store: Store): Precheck {
  const lists = Object.keys(LOOKUPS).flatMap((kind) => {
    const rows = store.all<{ needle: string }>("SELECT needle FROM triggers WHERE kind = ?", kind);
    const needles = new Set(rows.map(({ needle }) => needle));
    return needles.size > 0 ? { offeredBy: LOOKUPS[kind as Lookup], needles } : [];
  });
  return {
    hasGuards: store.get("SELECT 1 FROM lessons WHERE tier = 'guard'") !== undefined,
    hasPromptTriggers: lists.some(({ offeredBy }) => offeredBy(ANY_PROMPT) !== undefined),
    mayMatch: (input) =>
      lists.some(({ offeredBy, needles }) => {
        const offered = offeredBy(input);
        return typeof offered === "string"
          ? needles.values().some((needle) => offered.includes(needle))
          : offered?.some((word) => needles.has(word));
      }),
  };
}
