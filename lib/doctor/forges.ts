/** Forges that were left open. Nothing closes them unprompted. */

import { isStale } from "../forge/forge.ts";
import { activeForges } from "../forge/records.ts";
import { counted, dayOf } from "../text.ts";
import { type Finding, orPass, type Patient, warn } from "./finding.ts";
import { inSoundStore } from "./sound_store.ts";

export function checkForges({ home }: Patient): Finding[] {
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
