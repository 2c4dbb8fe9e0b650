/** The gates of the session hook: at the end of a turn, and before a commit. */

import type { CallEvent, SessionEvent } from "../../base/event.ts";
import { shortId } from "../../base/short_id.ts";
import { applyObjections } from "../../gates/apply.ts";
import { closingObjections, commitObjections, readAhead } from "../../gates/claims/gate.ts";
import { enforce, refusal, takeRefusal } from "../../gates/gate.ts";
import type { Answer } from "../../host/payload.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { isTaken, takeOnce } from "../../store/once.ts";
import { type Place, recordedPlace } from "../../store/project/records.ts";
import type { Settings } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";
import { finishTurn } from "./turn_end.ts";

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

/** Holds a turn back, once, with all that gates and rules have against it. At other events it reads on. */
export async function gateSession(
  store: Store,
  event: SessionEvent,
  place: Place | undefined,
  settings: Settings,
): Promise<Answer | undefined> {
  const project = place?.project;
  const settled = event.type === "stop" && !event.unsettled;
  if (!settled && event.type !== "end" && checksClaims(settings)) readAhead(store, event);
  if (event.type !== "stop") return undefined;
  const gates = settled ? gateStop(store, event, project, settings) : undefined;
  const attempt = { session: event.session, project, event: turnOf(event) };
  const rules = await finishTurn(
    store,
    event,
    { turn: attempt.event, place },
    () => gates !== undefined || takeRefusal(store, attempt),
  );
  return gates && rules ? { ...rules, text: `${gates.text}\n\n${rules.text}` } : gates ?? rules;
}

/** Where the host gives a turn no id, only its closing words tell it from the next. */
function turnOf({ closing }: SessionEvent): string | undefined {
  return closing && (closing.turn || shortId(closing.text));
}

function gateStop(
  store: Store,
  stop: SessionEvent,
  project: string | undefined,
  settings: Settings,
): Answer | undefined {
  const { session, at } = stop;
  const objections = [
    ...checksClaims(settings) ? closingObjections(store, stop, settings) : [],
    ...applyObjections(store, session, at),
  ];
  if (objections.length === 0) return undefined;
  const turn = turnOf(stop);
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
