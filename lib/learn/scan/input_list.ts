/** Taking the prompts of sessions whose transcripts are gone from the host's list of inputs. */

import { unlessSystemError } from "../../base/files/unless.ts";
import { sessionOfPath } from "../../host/folders.ts";
import { readInput } from "../../host/input_list.ts";
import type { Line } from "../../host/transcript.ts";
import { inBursts } from "../../store/bulk.ts";
import { findCheckout } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import type { TranscriptFile } from "../history/find_transcripts.ts";
import { type Position, readLines, tailHash } from "../history/lines.ts";
import { type PlacedPrompt, savePrompt } from "../themes/prompts.ts";
import { promptsAllowed } from "../themes/setting.ts";
import { toPrompt } from "../themes/turns.ts";

const SLICE_BYTES = 4 << 20;

/** Reads what is new in the list at `path`. One that is missing or unreadable adds nothing. */
export function scanInputList(store: Store, path: string, files: readonly TranscriptFile[]): void {
  using file = unlessSystemError(() =>
    Deno.statSync(path).isFile ? Deno.openSync(path) : undefined
  );
  if (!file) return;
  const isAllowed = promptsAllowed(store);
  const projects = new Map<string, string>();
  const hasTranscript = new Map(files.map((each) => [sessionOfPath(each.path), true]));
  const wasIndexed = (session: string): boolean =>
    !!store.get("SELECT 1 FROM prompts WHERE session = ? AND transcript IS NOT NULL", session);
  const prompts: PlacedPrompt[] = [];

  function read({ decode }: Line): void {
    const event = readInput(decode());
    if (!event || hasTranscript.getOrInsertComputed(event.session, wasIndexed)) return;
    const project = projects.getOrInsertComputed(
      event.cwd,
      (cwd) => findCheckout(store, cwd).project,
    );
    if (isAllowed(project)) prompts.push(toPrompt(event, project));
  }

  const saved = store.get<{ value: string }>("SELECT value FROM meta WHERE key = 'input_list'");
  const position: Position | undefined = saved && JSON.parse(saved.value);
  let offset = position && tailHash(file, position.offset) === position.seal ? position.offset : 0;
  for (let finished = false; !finished;) {
    ({ offset, finished } = readLines(file, offset, SLICE_BYTES, { read, skip() {} }, false));
    inBursts(store, prompts.splice(0), (prompt) => savePrompt(store, prompt, null, "read"));
  }
  if (offset === position?.offset) return;
  const reached: Position = { offset, seal: tailHash(file, offset) };
  store.run("REPLACE INTO meta VALUES ('input_list', ?)", JSON.stringify(reached));
}
