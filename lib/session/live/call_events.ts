/** What compound does at a prompt, before a call and after it. It touches nothing but the store. */

import type { Event, PromptEvent, ResultEvent, UseEvent } from "../../base/event.ts";
import { onDemand } from "../../base/on_demand.ts";
import { toForwardSlashes } from "../../base/paths.ts";
import { bothEnds, printable } from "../../base/text.ts";
import type { Answer } from "../../host/payload.ts";
import { calledUse, useInPrompt } from "../../host/skill_use.ts";
import { indexPlainCall, isTooLong } from "../../learn/history/indexed_call.ts";
import { Recorder } from "../../learn/history/recorder.ts";
import { recordUse } from "../../learn/history/uses.ts";
import type { DeliveryContext } from "../../learn/lessons/deliver.ts";
import { lessonsFor, needsCheckouts } from "../../learn/lessons/lookup.ts";
import type { Hit } from "../../learn/lessons/match.ts";
import { noteUptake } from "../../learn/lessons/nudges.ts";
import type { MatchInput } from "../../learn/triggers/match_input.ts";
import { typedWords } from "../../learn/triggers/theme_words.ts";
import { forgesOfSkill } from "../../skills/forge/records.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { pathInCheckout } from "../../store/project/checkout.ts";
import { type Place, recordedPlace } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { checkpoint } from "./checkpoint.ts";
import { pointToSkill } from "./skill_pointer.ts";
import { themeNotice } from "./theme_notice.ts";
import { isWatched, startWatching } from "./watch.ts";

/**
 * Given for an event of the past. A replay counts no nudges, and mines each session whole by itself,
 * so it is spared the work that serves only those.
 */
export interface Replaying {
  /** False only if no row of the index of triggers would be found. */
  mayMatch(input: MatchInput): boolean;
  /** One serves all events, so that the ids of a session and a place are looked up once. */
  recorder: Recorder;
}

/** What the handling of one event has to hand. */
interface HandlerContext {
  store: Store;
  context: HookContext;
  place: Place | undefined;
  moment: DeliveryContext;
  replaying: Replaying | undefined;
}

/** The lessons that apply to an event, and the step that delivers them. */
interface Prepared {
  hits: readonly Hit[];
  deliver(): Answer | undefined;
}

const NO_HITS: Prepared = { hits: [], deliver: () => undefined };

// Triggers are looked for in this much at each end of a prompt or an error.
const SEARCHED = 32 * 1024;

const MOVES_HEAD = /\b(?:git|gh)\b/;

// Most events need none of these, nor the shell parser that comes with each.
const matching = onDemand(() => import("./matching.ts"));
const indexing = onDemand(() => import("../../learn/history/index_call.ts"));
const following = onDemand(() => import("./follow_up.ts"));

/** Loads all that is otherwise loaded on demand. */
export async function loadCallParts(): Promise<void> {
  await Promise.all([matching(), indexing(), (await following()).recoveries()]);
}

/** Acts on an event, and returns what the model should hear, if anything. */
export async function onCallEvent(
  store: Store,
  event: Event,
  context: HookContext,
  replaying?: Replaying,
): Promise<Answer | undefined> {
  if (event.type === "prompt") recordTypedUse(store, event, context);
  if (event.type !== "prompt" && event.type !== "call" && event.type !== "result") return undefined;
  if (event.type !== "prompt" && isTooLong(event)) throw new RangeError("The command is too long");
  const place = recordedPlace(store, event);
  const scene: HandlerContext = {
    store,
    context,
    place,
    moment: { ...event, project: place?.project },
    replaying,
  };
  if (event.type === "call") {
    return (await prepareDelivery(scene, { call: event, stopping: true })).deliver();
  }
  return await (event.type === "prompt" ? onPrompt(scene, event) : onResult(scene, event));
}

/** Matches now, and delivers later, so that other hooks wait only for the writing. */
async function prepareDelivery(scene: HandlerContext, event: MatchInput): Promise<Prepared> {
  const { store, context, place, moment, replaying } = scene;
  const input = { ...event, cwd: moment.cwd };
  if (replaying?.mayMatch(input) === false) return NO_HITS;
  const near = lessonsFor(store, input, place);
  if (near.length === 0) return NO_HITS;
  const { judgeEvent, guard, remind } = await matching();
  const hits = judgeEvent(store, moment, near, input);
  if (hits.length === 0) return NO_HITS;
  const settings = context.settingsOf(moment.project);
  const deliver = (): Answer | undefined =>
    store.transaction(() => {
      const answer = input.stopping
        ? guard(store, moment, hits)
        : remind(store, moment, hits, settings);
      if (answer) startWatching(store, moment);
      return answer;
    });
  return { hits, deliver };
}

async function onPrompt(scene: HandlerContext, prompt: PromptEvent): Promise<Answer | undefined> {
  const { store, context, place, replaying } = scene;
  const { deliver } = await prepareDelivery(scene, {
    prompt: searchable(prompt.text),
    themeWords: typedWords(prompt.text),
  });
  if (!place || replaying) return deliver();
  const settings = context.settingsOf(place.project);
  const answer = settings["nudge.skills"]
    ? store.transaction(() => withNudge(deliver(), pointToSkill(store, prompt, place)))
    : deliver();
  const notice = !answer && settings["nudge.themes"] && themeNotice(store, prompt, place);
  return notice ? { notice } : answer;
}

async function onResult(scene: HandlerContext, result: ResultEvent): Promise<Answer | undefined> {
  const { store, context, place, replaying } = scene;
  const call = indexPlainCall(result) ?? (await indexing()).indexCall(result);
  if (!call) return undefined;
  const input = { ...resultInput(result, place), ...errorOf(result, call.failure) };
  const { hits, deliver } = await prepareDelivery(scene, input);
  if (call.kind === "shell" && MOVES_HEAD.test(call.input) && needsCheckouts(store)) {
    (await matching()).followCheckouts(store, result);
  }
  const { answer, isFollowUp } = store.transaction(() => {
    const recorder = replaying?.recorder ?? new Recorder(store);
    if (!recorder.call(call, place)) return { answer: deliver(), isFollowUp: false };
    // The call that begins a watch settles nothing, unless it proves a mined lesson wrong.
    const isFollowUp = isWatched(store, call) ||
      hits.some(({ lesson }) => lesson.triggers.signatures);
    if (replaying) return { answer: deliver(), isFollowUp };
    recorder.markUnmined([call]);
    if (call.failure) startWatching(store, call);
    if (call.kind === "skill") onUse(store, calledUse(result, null), context);
    return {
      answer: withNudge(deliver(), checkpoint(store, call, place?.project, context)),
      isFollowUp,
    };
  });
  if (!isFollowUp || call.kind === "edit" || !isWatched(store, call)) return answer;
  try {
    return withNudge(answer, await (await following()).followUp(store, call, context, !replaying));
  } catch (error) {
    context.onError(error);
    return answer;
  }
}

/** A typed skill is read from the transcript at the end of the turn. A forge's verdict cannot wait. */
function recordTypedUse(store: Store, prompt: PromptEvent, context: HookContext): void {
  const use = useInPrompt(prompt);
  if (!use || forgesOfSkill(store, use.skill).length === 0) return;
  store.transaction(() => onUse(store, use, context));
}

function onUse(store: Store, use: UseEvent, { driver = null }: HookContext): void {
  recordUse(store, { ...use, driver }, recordedPlace(store, use)?.project ?? "");
  if (!use.typed) noteUptake(store, "pointer", { ...use, subject: use.skill });
}

function withNudge(answer: Answer | undefined, nudge: string | undefined): Answer | undefined {
  if (nudge === undefined) return answer;
  return { ...answer, text: answer?.text ? `${answer.text}\n${nudge}` : nudge };
}

function resultInput(call: ResultEvent, place: Place | undefined): MatchInput {
  if (call.kind !== "edit") return { call };
  const inside = pathInCheckout(place?.root, call.input);
  return { call, paths: [...inside ? [inside] : [], toForwardSlashes(call.input)] };
}

function errorOf({ ending, output }: ResultEvent, failure: MatchInput["failure"]): MatchInput {
  return failure || ending === "failed" ? { failure, error: searchable(output) } : {};
}

function searchable(text: string): string {
  return printable(bothEnds(text, SEARCHED)).toLowerCase();
}
