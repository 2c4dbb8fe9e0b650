/** Forges that were left open. Nothing closes them unprompted. */

import { counted, dayOf } from "../../base/text.ts";
import { isStale } from "../../skills/forge/forge.ts";
import { activeForges } from "../../skills/forge/records.ts";
import { type Finding, type Installation, orPass, warn } from "./finding.ts";
import { inSoundStore } from "./sound_store.ts";

export function checkForges({ home }: Installation): Finding[] {
  return inSoundStore(home.state, (store) => {
    const active = activeForges(store);
    return orPass(
      active.filter((forge) => isStale(forge, Date.now())).map(({ name, step, steps, updated }) =>
        warn(
          `The forge "${name}" is stale: at step ${step} of ${steps} since ${dayOf(updated)}`,
          "Go on with it, or close it with `compound forge reap`",
        )
      ),
      `${counted(active.length, "forge")} active, none stale`,
    );
  });
}
