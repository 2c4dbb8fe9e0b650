import type { GateRow } from "../../../lib/gates/gate.ts";
import type { Live } from "../../support/live.ts";
import { type Payload, payloads } from "../../support/payloads.ts";
import { type Transcript, transcript } from "../../support/transcripts.ts";

/** A session whose transcript is written as the host would have it at each of the gate's events. */
export function claimSession(box: Live) {
  const told = transcript({ cwd: box.project }).prompt("Get to work.");
  const build = payloads(box, { session: told.session });
  const reasonFor = async (payload: Payload) => {
    const answer = await box.send(payload);
    return answer?.deny ? answer.text : undefined;
  };
  return {
    told,
    build,
    reasonFor,
    subagent: (agent: string, start?: number): Transcript =>
      transcript({ cwd: box.project, session: told.session, agent, start }),
    /** Each stop is of a turn of its own, unless `fields` says otherwise. */
    stop(text: string, fields?: Record<string, unknown>) {
      told.say(text).append(box.projects);
      return reasonFor(build.stop(text, { fields: { prompt_id: crypto.randomUUID(), ...fields } }));
    },
    async commit(command: string) {
      const id = crypto.randomUUID();
      const content = [{ type: "tool_use", id, name: "Bash", input: { command } }];
      told.record({ type: "assistant", message: { id, content } }).append(box.projects);
      return await reasonFor(build.beforeBash(command, { toolUseId: id }));
    },
  };
}

export function gateActions({ store }: Live): GateRow["action"][] {
  return store.all<{ detail: string }>(
    "SELECT detail FROM ledger WHERE kind = 'gate' ORDER BY rowid",
  )
    .map(({ detail }) => JSON.parse(detail).action);
}
