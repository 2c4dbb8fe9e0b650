/** Examples for a lesson that is being shared, so that a later edit cannot break it unnoticed. */

import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import { conditionsOf } from "../conditions/table.ts";
import { listsOf } from "../lessons/lesson.ts";
import { type Tried, tryLesson } from "../lessons/try_lesson.ts";
import { matchInputOf } from "../lessons/try_probe.ts";
import type { Example } from "./lesson_file.ts";

/** Whether a lesson does what an example says. */
export function holds(lesson: Tried, { probe, fires }: Example): boolean {
  return fires === (tryLesson(lesson, probe) !== undefined);
}

/** Events that each trigger is for, and near misses of it and of each condition. Only those that hold are given. */
export function examplesFor(lesson: Tried): Example[] {
  const { triggers } = lesson;
  const conditions = conditionsOf(lesson.conditions);
  const all = listsOf(triggers).map(([kind, values]) =>
    kind.examples?.(
      values,
      triggers,
      (probe) => kind.match(values, matchInputOf(probe), triggers) !== undefined,
    )
  );
  const hits = all.flatMap((each) => each?.[0] ?? []).map((bare) =>
    conditions.reduce(
      (probe, [kind, values]) => ({ ...probe, ...kind.examples(values, probe)[0] }),
      bare,
    )
  );
  const misses = [
    ...all.flatMap((each) => each?.[1] ?? []),
    ...hits.slice(0, 1).flatMap((hit) =>
      conditions.map(([kind, values]) => ({ ...hit, ...kind.examples(values, hit)[1] }))
    ),
  ];
  return [
    ...hits.map((probe) => ({ probe, fires: true })),
    ...misses.map((probe) => ({ probe, fires: false })),
  ]
    .filter((example) => fitsInFile(example) && holds(lesson, example));
}

function fitsInFile({ probe }: Example): boolean {
  return Object.values(probe).every((text) => text !== "" && text.length <= MAX_LESSON_LENGTH);
}
