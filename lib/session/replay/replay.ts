/** Playing past sessions to the hooks' own code, against a store that lives only in memory. */

import { messageOf } from "../../base/errors.ts";
import type { Event } from "../../base/event.ts";
import { isSystemError } from "../../base/files/unless.ts";
import { takeRefusal } from "../../gates/gate.ts";
import { reachesHook } from "../../host/reaches_hook.ts";
import { isSubagentTranscript } from "../../host/related_transcripts.ts";
import { noteBranch } from "../../learn/conditions/head.ts";
import {
  findTranscripts,
  type TranscriptFile,
  type Unreadable,
} from "../../learn/history/find_transcripts.ts";
import { isTooLong } from "../../learn/history/indexed_call.ts";
import { readEvents } from "../../learn/history/lines.ts";
import { saveLesson } from "../../learn/lessons/catalog.ts";
import { recordDecision } from "../../learn/lessons/decisions.ts";
import { forgetDeliveries } from "../../learn/lessons/deliver.ts";
import type { Lesson } from "../../learn/lessons/lesson.ts";
import { acceptUnchanged } from "../../learn/queue/arm.ts";
import { canGuard, listCandidates } from "../../learn/queue/candidates.ts";
import { findCandidates, updateBacktests } from "../../learn/queue/mine.ts";
import { sourceNamed } from "../../learn/sources/sources.ts";
import type { Repeat } from "../../learn/themes/method/find_repeats.ts";
import type { PlacedPrompt } from "../../learn/themes/prompts.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { openMemoryStore } from "../../store/open.ts";
import type { Checkout } from "../../store/project/checkout.ts";
import {
  findCheckout,
  findRepository,
  recordCheckout,
  recordedPlace,
  recordSession,
} from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { onCallEvent } from "../live/call_events.ts";
import { finishTurn } from "../live/turn_end.ts";
import { type Figures, figuresOf } from "./figures.ts";
import { type GateFigures, gateFiguresOf, type GateVerdict, replayGates } from "./gates.ts";
import { promptsAmong, repeatsIn } from "./repeats.ts";
import { idOf, isPlayed, PLAYED, type ReadFile, timeline } from "./timeline.ts";

export const LEARNING = ["confirmed", "all", "none"] as const;

export interface ReplayOptions extends Pick<HookContext, "settingsOf"> {
  /** Which candidates are kept when a session starts. */
  learn: typeof LEARNING[number];
  /** Keeps those that pass their backtest as guards. */
  guards: boolean;
  /** The person's own lessons. Each holds from the time when it was made. */
  lessons: readonly Lesson[];
  checkouts: readonly Checkout[];
  onProgress?: (done: number, total: number) => void;
}

export interface Replayed extends Figures {
  gates: GateFigures;
  /** How many prompts were typed, and those that matched a theme of earlier sessions. */
  prompts: number;
  repeatedPrompts: Repeat[];
  skippedLines: number;
  unreadable: Unreadable[];
}

/** What the hooks would have done on the transcripts at `path`, knowing only what came before. */
export async function replay(path: string, options: ReplayOptions): Promise<Replayed> {
  using store = openMemoryStore();
  for (const checkout of options.checkouts) recordCheckout(store, checkout, checkout.root);
  const context: HookContext = {
    settingsOf: options.settingsOf,
    command: "compound",
    attended: false,
    onError(error: unknown): never {
      throw error;
    },
  };
  const { files, unreadable } = findTranscripts([path]);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const unmade = options.lessons.toSorted((a, b) => b.created - a.created);
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && !!seen.add(key);
  const verdicts = new Map<string, GateVerdict[]>();
  // Reading a session for the gates reads its subagents' files too, which wait here for their turn.
  const read = new Map<string, ReadFile>();
  const typed: PlacedPrompt[][] = [];
  let [done, skippedLines] = [0, 0];

  function eventsOf({ path, size }: TranscriptFile): Event[] {
    try {
      if (!isSubagentTranscript(path)) verdicts.set(path, replayGates(path, read));
      const file = read.get(path) ?? readPlayed(path);
      read.delete(path);
      skippedLines += file.skippedLines;
      options.onProgress?.(done += size, total);
      typed.push(promptsAmong(store, file.events));
      return file.events.filter(({ type }) => type !== "typed");
    } catch (error) {
      if (!isSystemError(error)) throw error;
      unreadable.push({ path, problem: messageOf(error) });
      return [];
    }
  }

  for (const { event, launch } of timeline(files, eventsOf)) {
    // A fork repeats the records of the session that it came from.
    if (idOf(event) && !isNew(`${event.type} ${idOf(event)}`)) continue;
    while (unmade.length > 0 && unmade.at(-1)!.created <= event.at) adopt(store, unmade.pop()!);
    if (isNew(`session ${event.session}`)) {
      const checkout = findCheckout(store, launch);
      recordCheckout(store, checkout, launch);
      recordSession(store, event.session, checkout);
      learn(store, event.at, options);
    }
    const repository = isNew(`cwd ${event.cwd}`) && findRepository(store, event.cwd);
    if (repository) recordCheckout(store, repository, event.cwd);
    await play(store, event, context);
  }
  const gates = gateFiguresOf(files.flatMap(({ path }) => verdicts.get(path) ?? []));
  const { prompts, found: repeatedPrompts } = repeatsIn(typed.flat());
  return { ...figuresOf(store), gates, prompts, repeatedPrompts, skippedLines, unreadable };
}

/** Does the part of each hook's work that needs nothing but the store. */
async function play(store: Store, event: Event, context: HookContext): Promise<void> {
  if (event.type === "compaction") forgetDeliveries(store, event);
  if (event.type === "call") noteBranch(store, event);
  if (event.type === "stop") {
    const at = { turn: event.closing?.turn, place: recordedPlace(store, event) };
    await finishTurn(store, event, at, () => takeRefusal(store, event));
  }
  if (reachesHook("call", event) && !("kind" in event && isTooLong(event))) {
    await onCallEvent(store, event, context);
  }
}

function readPlayed(path: string): ReadFile {
  const events: Event[] = [];
  const skippedLines = readEvents(path, PLAYED, (event) => isPlayed(event) && events.push(event));
  return { events, skippedLines };
}

function adopt(store: Store, lesson: Lesson): void {
  saveLesson(store, lesson);
  recordDecision(store, lesson.lineage, "accepted");
}

function learn(store: Store, at: number, { learn, guards }: ReplayOptions): void {
  if (learn === "none") return;
  findCandidates(store);
  // At most sessions nothing is due, and testing every candidate each time would be quadratic.
  const due = dueCandidates(store, learn === "confirmed");
  if (due.size === 0) return;
  updateBacktests(store, due);
  for (const candidate of listCandidates({ index: store, own: store })) {
    if (candidate.verdict || !due.has(candidate.id)) continue;
    acceptUnchanged(store, candidate, guards && canGuard(candidate) ? "guard" : "reminder", at);
  }
}

/** The ids of the undecided candidates that can be kept as lessons. */
function dueCandidates(store: Store, mustBeConfirmed: boolean): Set<string> {
  const open = store.all<{ id: string; source: string; sessions: number }>(
    `SELECT id, source, (SELECT count(DISTINCT session) FROM evidence WHERE candidate = id) AS sessions
     FROM candidates WHERE project IS NOT '' AND id NOT IN (SELECT candidate FROM decisions)`,
  );
  const due = open.filter(({ source, sessions }) => {
    const { isLesson, confirmAfter = Infinity } = sourceNamed(source);
    return isLesson && (!mustBeConfirmed || sessions >= confirmAfter);
  });
  return new Set(due.map(({ id }) => id));
}
