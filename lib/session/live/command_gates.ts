/** The gates that read a shell command. They need its parser, so they are loaded on demand. */

import type { CallEvent } from "../../base/event.ts";
import { docGate } from "../../gates/doc/gate.ts";
import { policyGate } from "../../gates/policy/gate.ts";
import type { Answer } from "../../host/payload.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { runsOf } from "../../store/project/runs.ts";
import type { Store } from "../../store/store.ts";

export async function commandGates(
  store: Store,
  call: CallEvent,
  context: HookContext,
): Promise<Answer | undefined> {
  const runs = runsOf(call.input, call.cwd);
  // The person is asked only once, so not about a command that is refused anyway.
  const refusal = await docGate(store, call, runs, context).catch(context.onError);
  return refusal ?? await policyGate(store, call, runs, context);
}
