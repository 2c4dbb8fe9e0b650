/** The life of a hook process. Its working directory is the state directory. */

import type { Event } from "../lib/base/event.ts";
import { parseObject } from "../lib/base/json.ts";
import { MAX_PAYLOAD_BYTES } from "../lib/base/limits.ts";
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
import type { Store } from "../lib/store/store.ts";

type Handler = (
  store: Store,
  event: Event,
  context: HookContext,
) => Promise<Answer | undefined> | Answer | undefined;

const STATE = ".";

/** Loads a part of a hook that most events do not need. */
type Part = () => Promise<unknown>;

const wordLists = (): Promise<typeof import("../lib/session/live/word_lists.ts")> =>
  import("../lib/session/live/word_lists.ts");

/** Reads one payload and answers it. Whatever goes wrong, the host's work goes on undisturbed. */
export async function serve(name: string, handle: Handler, ...parts: Part[]): Promise<void> {
  // If an error's stack reaches a bundle's top level, V8 parses all of it again to find the line.
  Error.stackTraceLimit = 0;
  await Promise.resolve();
  // This skips the runtime's tidying up. An earlier exit would keep Deno from saving its code cache.
  addEventListener("unload", () => Deno.exit(0));
  const onError = (error: unknown): void => logHookError(STATE, name, error);
  await answer(handle, parts, onError).catch(onError);
}

async function answer(
  handle: Handler,
  parts: Part[],
  onError: HookContext["onError"],
): Promise<void> {
  const payload = parseObject(readInput());
  if (payload && isProbe(payload)) {
    // The installer's probe thus fills the code cache, which is slower to read if it is filled later.
    for (const load of [wordLists, ...parts]) await load();
    return write(JSON.stringify({ compound: VERSION }));
  }
  if (isDisabled()) return;
  if (!payload) throw new SyntaxError("The payload is not a JSON object");
  const event = eventFromPayload(payload, Date.now());
  if (!event) return;
  const store = openStoreForHook(STATE);
  const said = await handle(store, event, {
    settingsOf: settingsReader(STATE),
    command: Deno.env.get("COMPOUND_COMMAND") || "compound",
    attended: isAttended(),
    driver: sessionDriver(),
    onError,
  });
  if (said) write(encodeAnswer(payload, said));
  // Each start also clears away the files of sessions that are over.
  const isStart = event.type === "start";
  if (said || isStart) wakeStatusLine(store);
  if (isStart || !hasWordLists(store)) (await wordLists()).writeWordLists(store, isStart);
  if (event.type === "end") closeStore(store);
  else leaveStore(store);
}

function readInput(): string {
  let bytes = new Uint8Array(1 << 16);
  let size = 0;
  for (let count; (count = Deno.stdin.readSync(bytes.subarray(size))) !== null;) {
    size += count;
    if (size > MAX_PAYLOAD_BYTES) {
      // Even this is read to its end, or the host would meet a broken pipe.
      while (Deno.stdin.readSync(bytes) !== null);
      throw new RangeError("The payload is too large");
    }
    if (size === bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(2 * size));
  }
  return new TextDecoder().decode(bytes.subarray(0, size));
}

function write(text: string): void {
  let bytes = new TextEncoder().encode(text);
  while (bytes.length > 0) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
}
