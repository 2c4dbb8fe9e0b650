/** Which lessons a probe would set off, and what keeps the nearest others from firing. */

import { distance } from "fastest-levenshtein";
import { lastSegment } from "../../base/paths.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { hasArgument, launches } from "../../base/shell/part.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { mainPart, matchingParts } from "./command_trigger.ts";
import { listLessons } from "./keep.ts";
import type { Lesson, Triggers } from "./lesson.ts";
import { byPrecedence, hasWord, type Hit, match } from "./match.ts";
import { requiredWords } from "./match_input.ts";
import { matchInputOf, type Probe, tryProbe } from "./probe.ts";
import { isSuspended } from "./suspension.ts";

/** A lesson that would fire. It `stops` the call, or else arrives with its result. */
export interface Firing extends Hit {
  stops: boolean;
}

export interface NearMiss {
  lesson: Lesson;
  reason: string;
}

/** A reason for not firing, with how near the lesson came, from 0 to 1. */
type Miss = [nearness: number, reason: string];

const NEAREST = 5;
const NEAR_ENOUGH = 0.4;

/** The lessons that would fire in this checkout, in the order of delivery, and the nearest others. */
export function explain(workspace: Workspace, probe: Probe): { fires: Firing[]; near: NearMiss[] } {
  const fires: Firing[] = [];
  const misses: (NearMiss & { nearness: number })[] = [];
  const beforeCall = { call: matchInputOf(probe).call, stopping: true };
  for (const lesson of listLessons(workspace)) {
    const found = tryProbe(lesson.triggers, probe);
    const obstacle = found && obstacleTo(workspace, lesson);
    if (found && !obstacle) {
      const stop = lesson.tier === "guard" && probe.path === undefined &&
        match(lesson.triggers, beforeCall);
      fires.push({ ...stop || found, lesson, stops: Boolean(stop) });
      continue;
    }
    const [nearness, reason]: Miss = obstacle ? [2, obstacle] : nearestMiss(lesson.triggers, probe);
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

function nearestMiss(triggers: Triggers, probe: Probe): Miss {
  const { command, error, tool, prompt, path } = probe;
  const unlike = (typed: string | undefined, wanted: string[] = [], what: string): Miss[] =>
    typed === undefined ? [] : wanted.map((each) => [likeness(each, typed), `${what} "${each}"`]);
  const misses: Miss[] = [
    ...tryProbe({ ...triggers, fixes: [] }, probe)
      ? [[1.5, "The call has the working form already"] satisfies Miss]
      : [],
    ...(triggers.commands ?? []).map((trigger) => commandMiss(trigger, command)),
    ...signatureMisses(triggers, probe),
    ...unlike(error, triggers.errors, "The error does not have the text"),
    ...unlike(tool, triggers.tools, "The tool is not"),
    ...unlike(path, triggers.paths, "The path does not match"),
    keywordMiss(triggers.keywords ?? [], prompt),
  ];
  return misses.reduce((best, miss) => miss[0] > best[0] ? miss : best);
}

function commandMiss(trigger: string, command: string | undefined): Miss {
  if (command === undefined) return [0, ""];
  const parts = parseCommand(command);
  if (matchingParts(trigger, {}, parts).length > 0) {
    return [
      1,
      `It was learned for \`${trigger}\` alone, with no wrapper, path or other subcommand`,
    ];
  }
  const [first = "", ...args] = mainPart(trigger)?.words ?? [];
  const program = lastSegment(first);
  const part = parts.find((each) => launches(each, program));
  if (part) {
    const missing = args.filter((word) => !hasArgument(part.words, word));
    return [
      1 - missing.length / (2 * args.length || 1),
      `The command lacks \`${missing.join(" ")}\``,
    ];
  }
  return requiredWords(trigger).every((word) => hasWord(command, word))
    ? [0.9, `\`${trigger}\` is in the text, but is not run as a command`]
    : [likeness(trigger, command), `The command does not run \`${program}\``];
}

function signatureMisses({ signatures = [] }: Triggers, probe: Probe): Miss[] {
  const { command = "", tool, error } = probe;
  return signatures.map(({ key, errorClass }) => {
    const sameCall = key === tool || matchingParts(key, {}, parseCommand(command)).length > 0;
    const sameError = error === undefined
      ? 0
      : Math.max(likeness(errorClass, error), likeness(error, errorClass));
    return [
      Math.max(sameCall ? 0.8 : 0, sameError),
      `It fires only when \`${key}\` fails with "${errorClass}"`,
    ];
  });
}

function keywordMiss(keywords: readonly string[], prompt: string | undefined): Miss {
  if (prompt === undefined || keywords.length === 0) return [0, ""];
  const text = prompt.toLowerCase();
  const missing = keywords.filter((word) => !hasWord(text, word.toLowerCase()));
  const inPart = keywords.filter((word) => text.includes(word.toLowerCase())).length;
  return [
    inPart && NEAR_ENOUGH + inPart / (2 * keywords.length),
    `The prompt lacks ${missing.map((word) => `the word "${word}"`).join(" and ")}`,
  ];
}

/** The share of the wanted words that occur in `typed`, or how alike the two are spelled. */
function likeness(wanted: string, typed: string): number {
  const [a, b] = [wanted.toLowerCase(), typed.toLowerCase()];
  const words = a.replace(/<\w+>/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const shared = words.filter((word) => hasWord(b, word)).length / Math.max(words.length, 1);
  const spelling = 1 - 2 * distance(a, b) / Math.max(a.length, b.length);
  return 0.85 * Math.max(shared, spelling);
}
