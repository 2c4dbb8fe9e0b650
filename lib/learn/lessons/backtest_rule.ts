/** How often a rule was broken in past sessions. It reads transcripts, as the index has no edit's text. */

import { messageOf } from "../../base/errors.ts";
import type { Event, SessionEvent } from "../../base/event.ts";
import { isSystemError } from "../../base/files/unless.ts";
import { launchDirectory } from "../../host/folders.ts";
import { openMemoryStore } from "../../store/open.ts";
import type { Checkout } from "../../store/project/checkout.ts";
import { findCheckout, findRepository, recordCheckout } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { followHead, noteBranch } from "../conditions/head.ts";
import { storedSession } from "../conditions/stored_session.ts";
import type { PastCall, SessionView } from "../conditions/work.ts";
import {
  findTranscripts,
  type TranscriptFile,
  type Unreadable,
} from "../history/find_transcripts.ts";
import { indexCall } from "../history/index_call.ts";
import { indexPlainCall, isTooLong } from "../history/indexed_call.ts";
import { readEvents } from "../history/lines.ts";
import type { MatchInput } from "../triggers/match_input.ts";
import { typedWords } from "../triggers/theme_words.ts";
import { type Breach, breachOf } from "./breach.ts";
import { isStoppable, momentsOf } from "./lesson.ts";
import { type Applicable, applies, findingsOf } from "./occasions.ts";

export interface RuleBacktest {
  /** Sessions that the rule would have held in. */
  sessions: number;
  /** Sessions of other projects, which were left out. */
  otherSessions: number;
  /** The calls or turns that the rule is about. */
  occasions: number;
  /** Those of them at which it applies. */
  broken: number;
  brokenSessions: number;
  /** Breaches at which the check had been run, and had not passed. */
  checkFailed: number;
  /** Breaches from as many sessions as there are, the newest first. */
  examples: Breach[];
  unreadable: Unreadable[];
}

export interface RuleTrial {
  /** A folder of transcripts, or one of them. */
  path: string;
  since?: number;
  checkouts: readonly Checkout[];
}

const EXAMPLES = 10;

export function backtestRule(
  lesson: Applicable,
  { path, since = 0, checkouts }: RuleTrial,
): RuleBacktest {
  using store = openMemoryStore();
  for (const checkout of checkouts) recordCheckout(store, checkout, checkout.root);
  const { files, unreadable } = findTranscripts([path]);
  const recent = files.filter(({ modified }) => modified >= since).sort((a, b) =>
    a.modified - b.modified
  );
  const counted = new Set<string>();
  const breaches: Breach[][] = [];
  let [sessions, otherSessions, occasions] = [0, 0, 0];

  for (
    const group of Map.groupBy(
      recent,
      ({ path }) => path.replace(/(?:\/subagents\/.*|\.jsonl)$/, ""),
    ).values()
  ) {
    group.sort((a, b) => a.path.length - b.path.length);
    // Another project's session is read no further than its start.
    const isOurs = ([first]: readonly Event[]): boolean =>
      !first || !lesson.project || launchOf(store, group[0]!, first).project === lesson.project;
    const start = readSession(group.slice(0, 1), lesson, [], 1);
    const events = isOurs(start) ? readSession(group, lesson, unreadable) : start;
    if (events.length === 0) continue;
    if (!isOurs(events)) {
      otherSessions++;
      continue;
    }
    recordPlaces(store, group[0]!, events);
    if (events.at(-1)!.at >= since) sessions++;
    const own: Breach[] = [];
    for (const { id, at, breach } of occasionsIn(store, lesson, events)) {
      // A fork repeats the records of the session that it came from.
      if (at < since || id && counted.has(id)) continue;
      if (id) counted.add(id);
      occasions++;
      if (breach) own.unshift(breach);
    }
    if (own.length > 0) breaches.push(own);
  }
  const inTurns = breaches.flatMap((own) => own.map((breach, turn) => ({ breach, turn })))
    .sort((a, b) => a.turn - b.turn || b.breach.at - a.breach.at);
  const examples = inTurns.slice(0, EXAMPLES).map(({ breach }) => breach).sort((a, b) =>
    b.at - a.at
  );
  return {
    sessions,
    otherSessions,
    occasions,
    broken: inTurns.length,
    brokenSessions: breaches.length,
    checkFailed: inTurns.filter(({ breach }) => breach.checkFailed).length,
    examples,
    unreadable,
  };
}

/** The events of a session and its subagents, in the order of time. */
function readSession(
  files: readonly TranscriptFile[],
  { conditions }: Applicable,
  unreadable: Unreadable[],
  budget?: number,
): Event[] {
  const wanted = [
    "prompt",
    "call",
    "rewrite",
    "result",
    "stop",
    ...conditions?.branch ? ["branch" as const] : [],
  ] as const;
  const events: Event[] = [];
  for (const { path } of files) {
    try {
      readEvents(
        path,
        wanted,
        (event) =>
          ("kind" in event && (event.kind === "other" || isTooLong(event))) || events.push(event),
        budget,
      );
    } catch (error) {
      if (!isSystemError(error)) throw error;
      unreadable.push({ path, problem: messageOf(error) });
    }
  }
  return events.sort((a, b) => a.at - b.at);
}

function launchOf(store: Store, { path }: TranscriptFile, { cwd }: Event): Checkout {
  return findCheckout(store, launchDirectory(path, cwd));
}

function recordPlaces(store: Store, file: TranscriptFile, events: readonly Event[]): void {
  const checkout = launchOf(store, file, events[0]!);
  recordCheckout(store, checkout, checkout.root);
  for (const cwd of new Set(events.map(({ cwd }) => cwd))) {
    const repository = findRepository(store, cwd);
    if (repository) recordCheckout(store, repository, cwd);
  }
}

function* occasionsIn(
  store: Store,
  lesson: Applicable,
  events: readonly Event[],
): Generator<{ id: string | undefined; at: number; breach?: Breach }> {
  const calls: PastCall[] = [];
  let turnStart = 0;
  const view: SessionView = {
    ...storedSession(store, ""),
    calls: () => calls.toReversed(),
    turnStart: () => turnStart,
  };
  const results = new Map(
    events.flatMap((event) => event.type === "result" ? [[event.id, event]] : []),
  );
  const asGuard = momentsOf(lesson.triggers).some(isStoppable)
    ? { ...lesson, tier: "guard" as const }
    : lesson;

  for (const [index, event] of events.entries()) {
    if (event.type === "call") noteBranch(store, event);
    const input = inputOf(event);
    const findings = input
      ? findingsOf(asGuard, { ...input, cwd: event.cwd }, view).filter(({ isOccasion }) =>
        isOccasion
      )
      : [];
    const id = "id" in event ? event.id : "closing" in event ? event.closing?.turn : undefined;
    const ending = event.type === "call" ? results.get(event.id)?.ending : undefined;
    // A commit that failed is made again, and is then the same occasion.
    const isRetried = (ending === "failed" || ending === "refused") &&
      findings[0]?.occasion.edits.length;
    const isHeld = event.type === "stop" &&
      events.slice(index + 1).find((later): later is SessionEvent => later.type === "stop")
        ?.heldBack;
    if (findings.length > 0 && !isRetried && !isHeld) {
      const found = findings.find(applies);
      yield { id, at: event.at, breach: found && breachOf(event, found, lesson, calls, ending) };
    }
    if (event.type === "stop" && !isHeld) turnStart = event.at;
    if (event.type !== "result") continue;
    const call = (indexPlainCall(event) ?? indexCall(event))!;
    calls.push({ ...call, error: call.failure?.excerpt });
    if (event.kind === "shell" && /\b(?:git|gh)\b/.test(event.input)) followHead(store, event);
  }
}

function inputOf(event: Event): MatchInput | undefined {
  if (event.type === "call") return { call: event, stopping: true };
  if (event.type === "stop") return { finishing: true, stopping: true };
  if (event.type === "prompt") {
    return { prompt: event.text.toLowerCase(), themeWords: typedWords(event.text) };
  }
  if (event.type !== "result" || event.ending !== "failed") return undefined;
  // The call itself has been tried already, so only its error is left to match.
  return { failure: indexCall(event)?.failure, error: event.output.toLowerCase() };
}
