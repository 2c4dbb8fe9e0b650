/** The life of a hook process. Its working directory is the state directory. */

import type { Event } from "../lib/base/event.ts";
import { parseObject } from "../lib/base/json.ts";
import { onDemand } from "../lib/base/on_demand.ts";
import { UnavailableStore } from "../lib/base/unavailable_store.ts";
import { VERSION } from "../lib/base/version.ts";
import {
  type Answer,
  encodeAnswer,
  eventFromPayload,
  isAttended,
  isProbe,
  sessionDriver,
} from "../lib/host/payload.ts";
import { logHookError } from "../lib/session/live/hook_log.ts";
import type { HookContext } from "../lib/store/hook_context.ts";
import { closeStore, leaveStore, openStoreForHook } from "../lib/store/open.ts";
import { hasWordLists, wakeStatusLine } from "../lib/store/precheck_files.ts";
import { isDisabled, settingsReader } from "../lib/store/settings/settings.ts";
import { DamagedStore, type Store } from "../lib/store/store.ts";
import { readPayload, runBriefly, writeAnswer } from "./short_run.ts";

type Handler = (
  store: Store,
  event: Event,
  context: HookContext,
) => Promise<Answer | undefined> | Answer | undefined;

const STATE = ".";

const UNUSABLE_STORE = "compound cannot use its store, so your lessons are not in force.";

/** Loads a part of a hook that most events do not need. */
type Part = () => Promise<unknown>;

const wordLists = onDemand(() => import("../lib/session/live/word_lists.ts"));

/** Reads one payload and answers it. Whatever goes wrong, the host's work goes on undisturbed. */
export async function serve(name: string, handle: Handler, ...parts: Part[]): Promise<void> {
  const onError = (error: unknown): void => logHookError(STATE, name, error);
  await runBriefly(() => answer(handle, parts, onError)).catch(onError);
}

async function answer(
  handle: Handler,
  parts: Part[],
  onError: HookContext["onError"],
): Promise<void> {
  const payload = parseObject(readPayload());
  if (payload && isProbe(payload)) {
    // The installer's probe thus fills the code cache, which is slower to read if it is filled later.
    for (const load of [wordLists, ...parts]) await load();
    return writeAnswer(JSON.stringify({ compound: VERSION }));
  }
  if (isDisabled()) return;
  if (!payload) throw new SyntaxError("The payload is not a JSON object");
  const event = eventFromPayload(payload, Date.now());
  if (!event) return;
  const context: HookContext = {
    settingsOf: settingsReader(STATE),
    command: Deno.env.get("COMPOUND_COMMAND") || "compound",
    attended: isAttended(),
    driver: sessionDriver(),
    onError,
  };
  const isStart = event.type === "start";
  let store: Store | undefined;
  let said: Answer | undefined;
  try {
    store = openStoreForHook(STATE);
    said = await handle(store, event, context);
  } catch (error) {
    // A store that is only held or refused is sound. Any other stays useless until the person acts.
    const isLost = store ? error instanceof DamagedStore : !(error instanceof UnavailableStore);
    if (isLost && isStart && context.attended) {
      const notice = `${UNUSABLE_STORE} Run \`${context.command} doctor\`.`;
      writeAnswer(encodeAnswer(payload, { notice }));
    }
    throw error;
  }
  if (said) writeAnswer(encodeAnswer(payload, said));
  // Each start also clears away the files of sessions that are over.
  if (said || isStart) wakeStatusLine(store);
  if (isStart || !hasWordLists(store)) (await wordLists()).writeWordLists(store, isStart);
  if (event.type === "end") closeStore(store);
  else leaveStore(store);
}
