/** The gates of the session hook: at the end of a turn, and before a commit. */

import type { CallEvent, SessionEvent } from "../../base/event.ts";
import { shortId } from "../../base/short_id.ts";
import { applyObjections } from "../../gates/apply.ts";
import { closingObjections, commitObjections, readAhead } from "../../gates/claims/gate.ts";
import { enforce, refusal } from "../../gates/gate.ts";
import type { Answer } from "../../host/payload.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { isTaken, takeOnce } from "../../store/once.ts";
import { recordedPlace } from "../../store/project/records.ts";
import type { Settings } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";

/** Refuses a commit whose message claims what the session cannot show. */
export function gateCommit(
  store: Store,
  call: CallEvent,
  context: HookContext,
): Answer | undefined {
  const project = recordedPlace(store, call)?.project;
  const settings = context.settingsOf(project);
  if (!checksClaims(settings)) return undefined;
  const attempt = { session: call.session, project, event: call.id };
  return refusal(enforce(store, attempt, settings, commitObjections(store, call, settings)));
}

/** Holds a turn back, once, with all that the gates have against it. At other events it reads on. */
export function gateSession(
  store: Store,
  event: SessionEvent,
  project: string | undefined,
  settings: Settings,
): Answer | undefined {
  if (event.type === "stop" && !event.unsettled) return gateStop(store, event, project, settings);
  if (event.type !== "end" && checksClaims(settings)) readAhead(store, event);
  return undefined;
}

function gateStop(
  store: Store,
  stop: SessionEvent,
  project: string | undefined,
  settings: Settings,
): Answer | undefined {
  const { session, closing, at } = stop;
  const objections = [
    ...checksClaims(settings) ? closingObjections(store, stop, settings) : [],
    ...applyObjections(store, session, at),
  ];
  if (objections.length === 0) return undefined;
  // Where the host gives a turn no id, only its closing words tell it from the next.
  const turn = closing && (closing.turn || shortId(closing.text));
  const held = `gate:held:${turn}`;
  return store.transaction(() => {
    if (turn && isTaken(store, stop, held)) return undefined;
    const reason = enforce(store, { session, project, event: turn }, settings, objections);
    if (turn && reason) takeOnce(store, stop, held);
    return refusal(reason);
  });
}

function checksClaims(settings: Settings): boolean {
  return settings["gates.claim_figures"] !== "off" || settings["gates.claim_tests"] !== "off";
}
