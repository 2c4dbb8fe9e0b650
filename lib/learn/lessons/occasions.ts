/** Where a lesson's triggers match an event, and whether its conditions hold there. */

import type { Rewrite } from "../../base/event.ts";
import { isAbsolute, normalizePath, relativeTo, toForwardSlashes } from "../../base/paths.ts";
import type { Head } from "../../store/project/checkout.ts";
import { gitCallOf } from "../../store/project/git_call.ts";
import type { Place } from "../../store/project/records.ts";
import { type Run, runsOf } from "../../store/project/runs.ts";
import type { Occasion } from "../conditions/condition.ts";
import { headAfter } from "../conditions/head.ts";
import { shellChangeOf, shellEditsOf } from "../conditions/shell_edits.ts";
import { type ConditionName, conditionsOf } from "../conditions/table.ts";
import {
  directoryOf,
  passedBefore,
  type SessionView,
  type Step,
  stepsOfRuns,
} from "../conditions/work.ts";
import { matchingParts } from "../triggers/command_form.ts";
import type { MatchInput } from "../triggers/match_input.ts";
import { editsBefore, placesEdited } from "./edits_before.ts";
import { type Lesson, momentsOf, type Rule, unknownParts } from "./lesson.ts";
import { byPrecedence, type Hit, type Match, match } from "./match.ts";

/** As much of a lesson as decides where it applies. */
export type Applicable = Rule & Pick<Lesson, "tier" | "project">;

/** A match of a trigger, and what the conditions made of it. */
export interface Finding extends Match {
  occasion: Occasion;
  /** False if the rule is not about this: nothing was edited, or it is a merge or lies elsewhere. */
  isOccasion: boolean;
  /** The first condition that does not hold. */
  unmet?: ConditionName;
  /** The call that ended the previous occasion, for a lesson that is about earlier edits. */
  since?: string;
  /** The command line's runs, up to the one that matched. */
  runs?: readonly Run[];
}

/** A match, and where it is. */
interface Spot extends Match, Pick<Occasion, "change">, Pick<Finding, "runs"> {
  /** The edited file or the directory. Undefined if only the shell could tell. */
  path: string | undefined;
}

/** Each run of a command line is judged against all those before it. */
const RUNS_JUDGED = 500;

export function applies({ isOccasion, unmet }: Finding): boolean {
  return isOccasion && !unmet;
}

/** The lessons that apply to an event, the most specific first. */
export function hitsAt(
  lessons: readonly Lesson[],
  input: MatchInput,
  view: SessionView,
): (Hit & Finding)[] {
  return lessons.flatMap((lesson) => {
    const found = findingsOf(lesson, input, view).find(applies);
    return found ? { ...found, lesson } : [];
  }).sort(byPrecedence);
}

/** Each place in an event at which a lesson's triggers match. A command line may have several. */
export function findingsOf(lesson: Applicable, input: MatchInput, view: SessionView): Finding[] {
  if (unknownParts(lesson).length > 0) return [];
  return spotsOf(lesson, input, view).map((spot) => judge(lesson, spot, input, view));
}

function spotsOf(lesson: Applicable, input: MatchInput, view: SessionView): Spot[] {
  const { triggers, tier, conditions } = lesson;
  const { call, cwd = "" } = input;
  if (call?.kind === "edit" && (tier === "guard" || conditions)) {
    return editSpots(lesson, input, view, toForwardSlashes(call.input), changeOf(call.rewrite));
  }
  const found = match(triggers, input);
  if (input.finishing) {
    return found ? placesEdited(view).map(({ root }) => ({ ...found, path: root })) : [];
  }
  const guardsEdits = tier === "guard" && momentsOf(triggers).includes("edit");
  if (call?.kind !== "shell" || !conditions && !guardsEdits) {
    return found ? [{ ...found, path: cwd }] : [];
  }

  const runs = runsOf(call.input, cwd).slice(0, RUNS_JUDGED);
  const parts = runs.map(({ part }) => part);
  const matched = found?.kind === "command" && conditions
    ? new Set(triggers.commands!.flatMap((form) => matchingParts(form, triggers, parts)))
    : undefined;
  const asEdit = {
    stopping: input.stopping,
    call: { kind: "edit", tool: "Edit", input: "" },
  } as const;
  return [
    ...found && !matched ? [{ ...found, path: cwd }] : [],
    ...runs.flatMap((run, index): Spot[] => [
      ...matched?.has(run.part)
        ? [{ ...found!, path: directoryOf(run), runs: runs.slice(0, index + 1) }]
        : [],
      ...(guardsEdits ? shellEditsOf(run, runs) : []).flatMap(({ path }) =>
        editSpots(lesson, asEdit, view, path, shellChangeOf(run, runs, call.input))
          .map((spot) => ({ ...spot, runs: runs.slice(0, index + 1) }))
      ),
    ]),
  ];
}

/** Globs start at the checkout or at a folder of `--in`, so that `src/` is not `~/src/`. */
function editSpots(
  { triggers, conditions, project }: Applicable,
  input: MatchInput,
  view: SessionView,
  file: string,
  change: Occasion["change"],
): Spot[] {
  const path = normalizePath(file);
  const place = view.placeOf(path);
  const inside = place && (project ?? place.project) === place.project
    ? relativeTo(place.root, path)
    : undefined;
  const paths = inside === undefined
    ? []
    : [inside, ...(conditions?.in ?? []).flatMap((folder) => relativeTo(folder, inside) ?? [])];
  if (triggers.paths?.some(isAbsolute) || inside === undefined && project === null) {
    paths.push(path);
  }
  const found = match(triggers, { ...input, paths });
  return found ? [{ ...found, path, change }] : [];
}

function changeOf(rewrite: Rewrite | undefined): Occasion["change"] {
  if (typeof rewrite === "string") return { from: "", to: rewrite };
  return rewrite &&
    {
      from: rewrite.map(({ from }) => from).join("\n"),
      to: rewrite.map(({ to }) => to).join("\n"),
    };
}

function judge(lesson: Applicable, spot: Spot, input: MatchInput, view: SessionView): Finding {
  const { path, runs = [], change, ...found } = spot;
  const conditions = conditionsOf(lesson.conditions);
  const place = path === undefined || !lesson.conditions && !input.finishing
    ? undefined
    : view.placeOf(path);
  const aboutEdits = input.finishing || conditions.some(([kind]) => kind.aboutEdits);
  const head = place ? headAt(place, runs.slice(0, -1), view) : {};
  const { since, ...work } = place && aboutEdits
    ? editsBefore(lesson, place, view, stepsInFront(runs, input, view), input.finishing)
    : { edits: [], alongside: [], since: undefined };
  const location = place && relativeTo(place.root, path!);
  const occasion = { location, branch: head.branch, change, args: input.call?.args, ...work };

  const last = runs.at(-1);
  const isMerge = head.merging && last && gitCallOf(last)?.subcommand === "commit";
  const isElsewhere = lesson.project !== null && place?.project !== lesson.project;
  const isExempt = (lesson.conditions || input.finishing) &&
    (isMerge || isElsewhere || aboutEdits && work.edits.length === 0);
  const unmet = conditions.filter(([kind, values]) => !kind.holds(values, occasion));
  return {
    ...found,
    occasion,
    since,
    runs,
    isOccasion: !isExempt && !unmet.some(([kind]) => kind.narrows),
    unmet: unmet[0]?.[2],
  };
}

/** A checkout's head once the runs in front have passed. */
function headAt({ root }: Place, inFront: readonly Run[], view: SessionView): Head {
  return inFront.reduce((head, run) => {
    const git = gitCallOf(run);
    const isHere = git?.directory && view.placeOf(normalizePath(git.directory))?.root === root;
    return isHere ? headAfter(head, git) : head;
  }, view.headOf(root));
}

/** What the same command line does first. A run has passed only if the last one depends on it. */
function stepsInFront(
  runs: readonly Run[],
  { call, cwd = "" }: MatchInput,
  view: SessionView,
): Step[] {
  if (!call) return [];
  const passed = passedBefore(runs.at(-1));
  const pending = { ...call, id: undefined, at: Infinity, cwd, outcome: "ok" } as const;
  return stepsOfRuns(pending, view, runs.slice(0, -1), (run) => passed.has(run));
}
