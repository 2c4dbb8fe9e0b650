/** Examples for a lesson that is being shared, so that a later edit cannot break it unnoticed. */

import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import { listsOf, type Triggers } from "../lessons/lesson.ts";
import { tryProbe } from "../lessons/match.ts";
import type { Example } from "./lesson_file.ts";

/** Whether a lesson does what an example says. */
export function holds(triggers: Triggers, { probe, fires }: Example): boolean {
  return fires === (tryProbe(triggers, probe) !== undefined);
}

/** Events that each trigger is for, and near misses of it. Only those that hold are given. */
export function examplesFor(triggers: Triggers): Example[] {
  const all = listsOf(triggers).map(([kind, values]) => kind.examples?.(values, triggers));
  return [true, false]
    .flatMap((fires) =>
      all.flatMap((each) => each?.[fires ? 0 : 1] ?? []).map((probe) => ({ probe, fires }))
    )
    .filter((example) => fitsInFile(example) && holds(triggers, example));
}

function fitsInFile({ probe }: Example): boolean {
  return Object.values(probe).every((text) => text !== "" && text.length <= MAX_LESSON_LENGTH);
}
