/** What a session has edited and run before an occasion, its subagents included. */

import { lastSegment, normalizePath, relativeTo } from "../../base/paths.ts";
import { argumentsOf, type Part } from "../../base/shell/part.ts";
import type { Head } from "../../store/project/checkout.ts";
import { gitCallOf } from "../../store/project/git_call.ts";
import type { Place } from "../../store/project/records.ts";
import { type Run, runsOf } from "../../store/project/runs.ts";
import type { IndexedCall } from "../history/indexed_call.ts";
import type { FileEdit } from "./condition.ts";
import { shellEditsOf } from "./shell_edits.ts";
import { startDirectory } from "./start_directory.ts";

export interface PastCall extends
  Pick<
    IndexedCall,
    "id" | "at" | "cwd" | "kind" | "tool" | "input" | "outcome" | "failedBy"
  > {
  /** The excerpt of its failure. */
  error?: string | null;
  /** A hook recorded it in the main conversation, where `cwd` follows the shell. */
  followsShell?: 0 | 1;
}

/** What conditions can ask about a session. The hooks, a backtest and a probe each have one. */
export interface SessionView {
  /** Its finished calls, newest first. */
  calls(): Iterable<PastCall>;
  /** When its previous turn ended, or 0. */
  turnStart(): number;
  placeOf(path: string): Place | undefined;
  headOf(root: string): Head;
}

/** One thing that was done: a file was written, or a program ran and perhaps passed. */
export interface Step {
  call: PastCall;
  /** Of the file, or of the directory in which the program ran. */
  place: Place | undefined;
  file?: Pick<FileEdit, "path" | "authored">;
  part?: Part;
  passed: boolean;
}

/** The directory that a run works in, which for git may be one that `-C` names. */
export function directoryOf(run: Run): string | undefined {
  const { directory } = gitCallOf(run) ?? run;
  return directory && normalizePath(directory);
}

const STEPS = new WeakMap<PastCall, Step[]>();

/** The steps of one call, in order. */
export function stepsOf(call: PastCall, view: SessionView): readonly Step[] {
  if (!STEPS.has(call)) STEPS.set(call, readSteps(call, view));
  return STEPS.get(call)!;
}

function readSteps(call: PastCall, view: SessionView): Step[] {
  const { kind, outcome, input, cwd } = call;
  if (outcome === "refused") return [];
  if (kind === "edit") {
    return outcome === "ok" ? editStep(call, view, normalizePath(input), true) : [];
  }
  if (kind !== "shell") return [{ call, place: view.placeOf(cwd), passed: outcome === "ok" }];
  const exitedWell = endedWell(call) || call.failedBy === "output";
  const runs = runsOf(input, exitedWell && call.followsShell ? startDirectory(input, cwd) : cwd);
  const reached = passedBefore(namedAsFailed(runs, call.error ?? ""));
  // Behind a pipe or a semicolon there is no exit code, and only the output can show a failure.
  return stepsOfRuns(
    call,
    view,
    runs,
    (run) => endedWell(call) || exitedWell && !!run.decides || reached.has(run),
  );
}

/** The runs that must have passed for a run to start. */
export function passedBefore(run: Run | undefined): Set<Run> {
  const passed = new Set<Run>();
  for (let each = run?.after; each; each = each.after) passed.add(each);
  return passed;
}

/** How make, bun, npm and just name the task that failed. */
const FAILED_TASK =
  /\*\*\* \[(?:[^\]\n]*: )?(\S+)\] Error|(?:script|[Rr]ecipe) ["`]([^"`\s]+)["`] (?:exited|failed)/g;

/** The first run of the task that an error names last. A task's own subtasks are named before it. */
function namedAsFailed(runs: readonly Run[], error: string): Run | undefined {
  const [, target, script] = [...error.matchAll(FAILED_TASK)].at(-1) ?? [];
  const task = target ?? script;
  return task ? runs.find(({ part }) => argumentsOf(part).includes(task)) : undefined;
}

/** Whether a call exited with 0, and its output does not say that something in it failed. */
export function endedWell({ outcome, failedBy }: PastCall): boolean {
  return outcome === "ok" || outcome === "unclear" && !failedBy;
}

/** The steps of some runs of a command line. */
export function stepsOfRuns(
  call: PastCall,
  view: SessionView,
  runs: readonly Run[],
  hasPassed: (run: Run) => boolean,
): Step[] {
  return runs.flatMap((run): Step[] => [
    ...shellEditsOf(run, runs).flatMap(({ path, authored }) =>
      editStep(call, view, path, authored)
    ),
    {
      call,
      place: view.placeOf(directoryOf(run) ?? call.cwd),
      part: run.part,
      passed: hasPassed(run),
    },
  ]);
}

function editStep(call: PastCall, view: SessionView, file: string, authored: boolean): Step[] {
  const place = view.placeOf(file);
  const path = place && relativeTo(place.root, file);
  return path ? [{ call, place, file: { path, authored }, passed: false }] : [];
}

/** The edits of a checkout among `steps`, which come newest first. */
export function editsIn(steps: readonly Step[], { root, project }: Place): FileEdit[] {
  // A run in another worktree checks other files, unless it names this one, as `make -C` does.
  const worksOn = ({ place, part }: Step): boolean =>
    place?.root === root ||
    place?.project === project &&
      !!part?.words.some((word) => word.split(/[/=]/).includes(lastSegment(root)));
  return steps.flatMap(({ call, place, file }, index) => {
    if (!file || place?.root !== root) return [];
    const passedSince = (): Part[] =>
      steps.slice(0, index).flatMap((step) => step.passed && worksOn(step) && step.part || []);
    return { ...file, call: call.id, passedSince };
  });
}
