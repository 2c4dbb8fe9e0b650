/** The store of someone who has used compound heavily for months, written by compound's own code. */

import type { ResultEvent } from "../../../lib/base/event.ts";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { indexCall } from "../../../lib/learn/history/index_call.ts";
import { Recorder } from "../../../lib/learn/history/recorder.ts";
import { saveLesson } from "../../../lib/learn/lessons/catalog.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { openStore } from "../../../lib/store/open.ts";
import { findCheckout, recordCheckout, recordSession } from "../../../lib/store/project/records.ts";
import type { Store } from "../../../lib/store/store.ts";
import { freshId } from "../../support/tool_results.ts";
import { everydayCommand, failure } from "./commands.ts";
import { makeLessons } from "./lessons.ts";
import type { Random } from "./random.ts";
import { file, log } from "./text.ts";

type Step = Pick<ResultEvent, "kind" | "tool" | "input" | "ending" | "output">;

export function writeStore(
  r: Random,
  state: string,
  { lessons, calls, checkouts }: { lessons: number; calls: number; checkouts: readonly string[] },
): void {
  using store = openStore(state);
  store.transaction(() => {
    for (const cwd of checkouts) recordCheckout(store, findCheckout(store, cwd), cwd);
    for (const lesson of makeLessons(r, lessons, checkouts)) saveLesson(store, lesson);
    for (let left = calls; left > 0;) {
      const steps = sessionSteps(r, Math.min(r.size(40, 120), left));
      left -= recordSteps(r, store, r.pick(checkouts), steps);
    }
  });
  // Otherwise the first `learn` to be timed would mine these calls as well as its own.
  mine(store);
  store.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}

function recordSteps(r: Random, store: Store, cwd: string, steps: Step[]): number {
  const origin = { session: r.uuid(), agent: "", cwd };
  const start = Date.now() - (1 + r.fraction() * 299) * DAY_MS;
  const calls = steps.flatMap((step, index) => {
    const [id, at] = [freshId("toolu", r.uuid()), Math.round(start + index * 5000)];
    return indexCall({ ...origin, ...step, type: "result", id, at }) ?? [];
  });
  const place = findCheckout(store, cwd);
  recordSession(store, origin.session, place);
  const recorder = new Recorder(store);
  recorder.markUnmined(calls);
  return calls.filter((call) => recorder.call(call, place)).length;
}

/** Commands, failures and edits, in the proportions of the generated history. */
function sessionSteps(r: Random, count: number): Step[] {
  const shell = (input: string, ending: Step["ending"] = "ok", output = log(r, 200)): Step => (
    { kind: "shell", tool: "Bash", input, ending, output }
  );
  const edit = (): Step => ({
    kind: "edit",
    tool: "Edit",
    input: file(r),
    ending: "ok",
    output: "",
  });
  const fail = (): Step[] => {
    const { command, error, fix } = failure(r);
    return [shell(command, "failed", error), fix ? shell(fix) : edit()];
  };
  const choices: [number, () => Step[]][] = [
    [22, () => [shell(everydayCommand(r))]],
    [16, () => [edit()]],
    [5, fail],
  ];
  const steps: Step[] = [];
  while (steps.length < count) steps.push(...r.weighted(choices)());
  return steps.slice(0, count);
}
