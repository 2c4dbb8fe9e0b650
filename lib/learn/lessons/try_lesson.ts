/** Trying a whole lesson on a probe, in a made-up checkout. */

import { isAbsolute, normalizePath } from "../../base/paths.ts";
import type { PastCall, SessionView } from "../conditions/work.ts";
import type { Probe } from "../triggers/probe.ts";
import type { Lesson, Rule } from "./lesson.ts";
import type { Match } from "./match.ts";
import { applies, type Finding, findingsOf } from "./occasions.ts";
import { matchInputOf, tryProbe } from "./try_probe.ts";

const ROOT = "/checkout";

export type Tried = Rule & Pick<Lesson, "tier">;

/** The trigger by which a lesson applies to a probe, if it does. */
export function tryLesson(lesson: Tried, probe: Probe): Match | undefined {
  const plain = !lesson.conditions && !probe.at && tryProbe(lesson.triggers, probe);
  return plain || findingsOnProbe(lesson, probe).find(applies);
}

/** What the hooks would find for a probe: after its call, or with `stopping` before it. */
export function findingsOnProbe(lesson: Tried, probe: Probe, stopping = false): Finding[] {
  const { edited = "", ran, adds, arg, branch, path } = probe;
  const inCheckout = (file: string): string =>
    isAbsolute(file) ? file : normalizePath(`${ROOT}/${file}`);
  const cwd = inCheckout(probe.in ?? "");
  const past = (kind: PastCall["kind"], input: string): PastCall => ({
    id: undefined,
    at: 1,
    cwd,
    kind,
    tool: "",
    input,
    outcome: "ok",
  });
  const calls = [
    ...ran ? [past("shell", ran)] : [],
    ...edited.split(/, */).filter(Boolean).map((file) => past("edit", inCheckout(file))),
  ];
  const view: SessionView = {
    calls: () => calls,
    turnStart: () => 0,
    placeOf: (each) =>
      `${each}/`.startsWith(`${ROOT}/`) ? { root: ROOT, project: ROOT } : undefined,
    headOf: () => ({ branch }),
  };
  const input = matchInputOf(probe);
  const args = Object.fromEntries((arg?.split(/, +/) ?? []).map((pair) => pair.split(/=(.*)/s)));
  const call = input.call && { ...input.call, args, rewrite: adds };
  if (call?.kind === "edit") call.input = inCheckout(path ?? "");
  const event = stopping ? { call, finishing: input.finishing } : { ...input, call };
  return findingsOf({ ...lesson, project: null }, { ...event, cwd, stopping }, view);
}
