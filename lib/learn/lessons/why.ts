/** Which lessons a probe would set off, and what keeps the nearest others from firing. */

import type { Workspace } from "../../store/project/workspace.ts";
import { conditionsOf } from "../conditions/table.ts";
import { NEAR_ENOUGH } from "../triggers/likeness.ts";
import type { Probe } from "../triggers/probe.ts";
import type { Miss } from "../triggers/trigger.ts";
import { listLessons } from "./keep.ts";
import { type Lesson, listsOf, unknownParts } from "./lesson.ts";
import { byPrecedence, type Hit } from "./match.ts";
import { applies } from "./occasions.ts";
import { isSuspended } from "./suspension.ts";
import { findingsOnProbe, tryLesson } from "./try_lesson.ts";
import { tryProbe } from "./try_probe.ts";

/** A lesson that would fire. It `stops` the call, or else arrives with its result. */
export interface Firing extends Hit {
  stops: boolean;
}

export interface NearMiss {
  lesson: Lesson;
  reason: string;
}

const NEAREST = 5;

/**
 * The lessons that would fire in this checkout, in the order of delivery, and the nearest others.
 * With `only`, those of other projects are passed over.
 */
export function explain(
  workspace: Workspace,
  probe: Probe,
  only?: string,
): { fires: Firing[]; near: NearMiss[] } {
  const fires: Firing[] = [];
  const misses: (NearMiss & { nearness: number })[] = [];
  for (const lesson of listLessons(workspace)) {
    if (only !== undefined && (lesson.project ?? only) !== only) continue;
    const found = tryLesson(lesson, probe);
    const obstacle = found && obstacleTo(workspace, lesson);
    if (found && !obstacle) {
      const stop = lesson.tier === "guard" && findingsOnProbe(lesson, probe, true).find(applies);
      fires.push({ ...stop || found, lesson, stops: Boolean(stop) });
      continue;
    }
    const [nearness, reason]: Miss = obstacle ? [2, obstacle] : nearestMiss(lesson, probe);
    if (nearness >= NEAR_ENOUGH) misses.push({ lesson, reason, nearness });
  }
  return {
    fires: fires.sort((a, b) => Number(b.stops) - Number(a.stops) || byPrecedence(a, b)),
    near: misses.sort((a, b) => b.nearness - a.nearness).slice(0, NEAREST)
      .map(({ lesson, reason }) => ({ lesson, reason })),
  };
}

function obstacleTo({ store, here }: Workspace, { id, tier, project }: Lesson): string | undefined {
  if (project !== null && project !== here.project) return `It belongs to the project ${project}`;
  if (tier === "note") return "It is a note, which is always loaded and never delivered";
  if (!isSuspended(store, id)) return undefined;
  return `It is suspended. \`compound queue accept ${id}\` brings it back`;
}

function nearestMiss(lesson: Lesson, probe: Probe): Miss {
  const { triggers, conditions } = lesson;
  const [unknown] = unknownParts(lesson);
  if (unknown) return [tryProbe(triggers, probe) ? 2 : 0, `This version does not know ${unknown}`];
  const [finding] = findingsOnProbe(lesson, probe);
  if (finding || triggers.at && probe.at) {
    const [kind, values] = conditionsOf(conditions).find(([, , name]) => name === finding?.unmet) ??
      [];
    return [
      1.8,
      kind
        ? `It applies only ${kind.describe(values!)}`
        : "It applies only after an edit. Name one with --edited",
    ];
  }
  if (triggers.fixes && tryProbe({ ...triggers, fixes: [] }, probe)) {
    return [1.5, "The call has the working form already"];
  }
  return listsOf(triggers).flatMap(([kind, values]) => kind.misses?.(values, probe) ?? [])
    .reduce((best, miss) => miss[0] > best[0] ? miss : best, [0, ""]);
}
