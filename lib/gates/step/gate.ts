/** The step gate: a step is marked complete only once its marker is there. */

import type { CallEvent } from "../../base/event.ts";
import { requireText } from "../../base/files/decode.ts";
import { unlessMissing } from "../../base/files/unless.ts";
import { MAX_PAYLOAD_BYTES } from "../../base/limits.ts";
import { isAbsolute, parentOf, toForwardSlashes } from "../../base/paths.ts";
import type { Answer } from "../../host/payload.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { recordedPlace } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { enforce, refusal } from "../gate.ts";
import { MARKERS, stepObjection, unverifiedSteps } from "./decide.ts";

/** Judges an edit of an execution log. */
export function stepGate(store: Store, edit: CallEvent, context: HookContext): Answer | undefined {
  if (edit.rewrite === undefined) return undefined;
  const project = recordedPlace(store, edit)?.project;
  const settings = context.settingsOf(project);
  if (settings["gates.step"] === "off") return undefined;

  const given = toForwardSlashes(edit.input);
  const path = isAbsolute(given) ? given : `${edit.cwd}/${given}`;
  const steps = unverifiedSteps(readLog(path), edit.rewrite, markersBeside(path));
  if (steps.length === 0) return undefined;
  const attempt = { session: edit.session, project, event: edit.id };
  return refusal(enforce(store, attempt, settings, [stepObjection(steps, path, edit.cwd)]));
}

/** Undefined for a log that is not there yet. One that cannot be read throws, which allows. */
function readLog(path: string): string | undefined {
  const info = unlessMissing(() => Deno.statSync(path));
  if (!info) return undefined;
  if (info.isFile && info.size <= MAX_PAYLOAD_BYTES) {
    return requireText(Deno.readFileSync(path), path);
  }
  throw new RangeError(`The step gate cannot read ${path} as text`);
}

function markersBeside(log: string): string[] {
  const folder = `${parentOf(log)}/${MARKERS}`;
  return unlessMissing(() => Array.from(Deno.readDirSync(folder), ({ name }) => name)) ?? [];
}
