/** Playing past sessions to the hooks' own code, against a store that lives only in memory. */

import { messageOf } from "../../base/errors.ts";
import type { Event, Origin } from "../../base/event.ts";
import { isSystemError, unlessSystemError } from "../../base/files/unless.ts";
import { parentOf } from "../../base/paths.ts";
import { isSubagentTranscript } from "../../host/related_transcripts.ts";
import {
  findTranscripts,
  type TranscriptFile,
  type Unreadable,
} from "../../learn/history/find_transcripts.ts";
import { readEvents } from "../../learn/history/lines.ts";
import { Recorder } from "../../learn/history/recorder.ts";
import type { Lesson } from "../../learn/lessons/lesson.ts";
import type { Repeat } from "../../learn/themes/method/find_repeats.ts";
import type { PlacedPrompt } from "../../learn/themes/prompts.ts";
import type { HookContext } from "../../store/hook_context.ts";
import type { Checkout } from "../../store/project/checkout.ts";
import {
  findCheckout,
  findRepository,
  recordCheckout,
  recordSession,
} from "../../store/project/records.ts";
import type { Replaying } from "../live/call_events.ts";
import { type Figures, figuresOf } from "./figures.ts";
import { type GateFigures, gateFiguresOf, type GateVerdict } from "./gates.ts";
import { adopt, learn, type Learning } from "./learning.ts";
import { play } from "./play.ts";
import { idOf, isPlayed, PLAYED, type PlayedEvent, type ReadFile, toReadFile } from "./played.ts";
import { type Precheck, precheckOf } from "./precheck.ts";
import type { PastSession } from "./read_session.ts";
import { placePrompts, promptsByProject } from "./repeats.ts";
import { ReplayStore } from "./replay_store.ts";
import { shareJob, startWorker } from "./threads.ts";
import { timeline } from "./timeline.ts";

export interface ReplayOptions extends Learning, Pick<HookContext, "settingsOf"> {
  /** The person's own lessons. Each holds from the time when it was made. */
  lessons: readonly Lesson[];
  checkouts: readonly Checkout[];
  onProgress?: (done: number, total: number) => void;
  /** By default one for a small history, and one a core for a large one. */
  threads?: number;
}

export interface Replayed extends Figures {
  gates: GateFigures;
  /** How many prompts were typed, and those that matched a theme of earlier sessions. */
  prompts: number;
  repeatedPrompts: Repeat[];
  skippedLines: number;
  unreadable: Unreadable[];
}

const BYTES_PER_THREAD = 16 << 20;
// One thread plays the events, and more than two readers would only wait for it.
const MAX_THREADS = 3;

/** What the hooks would have done on the transcripts at `path`, knowing only what came before. */
export async function replay(path: string, options: ReplayOptions): Promise<Replayed> {
  using store = new ReplayStore();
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
  const useful = Math.min(total / BYTES_PER_THREAD, navigator.hardwareConcurrency, MAX_THREADS);
  const { threads = Math.floor(useful) } = options;
  using stack = new DisposableStack();
  const workers = Array.from({ length: threads - 1 }, () => startWorker(stack));
  const dated = [...shareJob(workers, "startOf", files)]
    .map((start, index) => ({ ...files[index]!, start })).sort((a, b) => a.start - b.start);
  using sessions = shareJob(workers, "readSession", sessionsAmong(dated));

  const unmade = options.lessons.toSorted((a, b) => b.created - a.created);
  const seen = new Map<string, Set<string>>();
  const isNew = (kind: string, key: string): boolean => {
    const keys = seen.getOrInsertComputed(kind, () => new Set());
    return keys.size < keys.add(key).size;
  };
  const verdicts = new Map<string, GateVerdict[]>();
  // Reading a session reads its subagents' files too, which wait here for their turn.
  const read = new Map<string, ReadFile>();
  const typed: PlacedPrompt[][] = [];
  const unmined = new Map<string, Origin>();
  const recorder = new Recorder(store);
  // Made anew whenever a lesson is added.
  let replaying: Replaying & Precheck | undefined;
  let [done, skippedLines] = [0, 0];

  function eventsOf({ path, size }: TranscriptFile): PlayedEvent[] {
    if (!isSubagentTranscript(path)) {
      const session = sessions.next().value!;
      verdicts.set(path, session.verdicts);
      for (const [path, file] of session.files) read.set(path, file);
    }
    try {
      const file = read.get(path) ?? readPlayed(path);
      read.delete(path);
      skippedLines += file.skippedLines;
      options.onProgress?.(done += size, total);
      typed.push(placePrompts(store, file.prompts, file.cwd));
      return file.events;
    } catch (error) {
      if (!isSystemError(error)) throw error;
      unreadable.push({ path, problem: messageOf(error) });
      return [];
    }
  }

  for (const { event, launch } of timeline(dated, eventsOf)) {
    // A fork repeats the records of the session that it came from.
    const id = idOf(event);
    if (id && !isNew(event.type, id)) continue;
    while (unmade.length > 0 && unmade.at(-1)!.created <= event.at) {
      adopt(store, unmade.pop()!);
      replaying = undefined;
    }
    if (isNew("session", event.session)) {
      const checkout = findCheckout(store, launch);
      recordCheckout(store, checkout, launch);
      recordSession(store, event.session, checkout);
      recorder.markUnmined([...unmined.values()]);
      unmined.clear();
      if (learn(store, event.at, options)) replaying = undefined;
    }
    const repository = isNew("cwd", event.cwd) && findRepository(store, event.cwd);
    if (repository) recordCheckout(store, repository, event.cwd);
    if (event.type === "reply") continue;
    if (event.type === "result") unmined.set(event.session, event);
    await play(store, event, context, replaying ??= { ...precheckOf(store), recorder });
  }
  const projects = promptsByProject(typed.flat());
  return {
    ...figuresOf(store),
    gates: gateFiguresOf(files.flatMap(({ path }) => verdicts.get(path) ?? [])),
    prompts: projects.flat().length,
    repeatedPrompts: [...shareJob(workers, "findRepeats", projects)].flat(),
    skippedLines,
    unreadable,
  };
}

/** The sessions whose main transcripts are among `files`. */
function sessionsAmong(files: readonly TranscriptFile[]): PastSession[] {
  const holdsAgents = new Map<string, boolean>();
  const look = (folder: string): boolean =>
    unlessSystemError(() =>
      Deno.readDirSync(folder).some(({ name }) => isSubagentTranscript(name))
    ) ?? true;
  return files.filter(({ path }) => !isSubagentTranscript(path)).map(({ path }) => ({
    path,
    hasAgentsBeside: holdsAgents.getOrInsertComputed(parentOf(path), look),
  }));
}

function readPlayed(path: string): ReadFile {
  const events: Event[] = [];
  const skippedLines = readEvents(path, PLAYED, (event) => isPlayed(event) && events.push(event));
  return toReadFile(events, skippedLines);
}
