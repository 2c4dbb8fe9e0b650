/** What the gates would have refused in past sessions, whatever their modes are. */

import { parseCommand } from "../../base/shell/parse.ts";
import { keyOf } from "../../base/shell/part.ts";
import { printable } from "../../base/text.ts";
import { commitIn } from "../../gates/claims/commit.ts";
import type { SessionFacts } from "../../gates/claims/evidence.ts";
import { closingStatement, commitStatement, judgeStatement } from "../../gates/claims/judge.ts";
import { cleanReason, type GateName, type Objection } from "../../gates/gate.ts";
import { targetOf } from "../../gates/policy/targets.ts";
import { runsOf } from "../../gates/runs.ts";
import { MARKERS, stepObjection, unverifiedSteps } from "../../gates/step/decide.ts";
import { isExecutionLog } from "../../gates/step/log.ts";
import { sessionOfPath } from "../../host/folders.ts";
import { isSubagentTranscript } from "../../host/related_transcripts.ts";
import type { SightedCall } from "../../host/sightings.ts";
import type { TranscriptFile } from "../../learn/history/find_transcripts.ts";
import { type GateInput, gateInputsOf } from "./gate_inputs.ts";

/** What a gate is asked about. `repository` is a clone from GitHub, or a write through `gh`. */
export type GatedAction = "closing" | "commit" | "log_edit" | "push" | "repository";

export interface GateFigures {
  /** How often each occasion came. History cannot tell the verdict on the last two. */
  occasions: Record<GatedAction, number>;
  refusals: {
    gate: GateName;
    occasion: GatedAction;
    session: string;
    at: string;
    reason: string;
  }[];
}

/** What a session has done so far, besides the claim gate's evidence. */
interface Past {
  commitMessages: Set<string>;
  /** The step markers that its commands have named. */
  markers: string[];
}

type GateCheck = [GatedAction, Objection[]];

export function replayGates(files: readonly TranscriptFile[]): GateFigures {
  const occasions = { closing: 0, commit: 0, log_edit: 0, push: 0, repository: 0 };
  const refusals: GateFigures["refusals"] = [];
  const known = new Set<string>();
  for (const { path } of files.filter(({ path }) => !isSubagentTranscript(path))) {
    const past: Past = { commitMessages: new Set(), markers: [] };
    for (const [moment, evidence] of gateInputsOf(path)) {
      const hearings = checkGates(moment, evidence, past);
      // A fork repeats the records of the session that it came from.
      if (hearings.length === 0 || known.has(moment.id)) continue;
      if (moment.id) known.add(moment.id);
      const when = {
        session: printable(sessionOfPath(path)),
        at: new Date(moment.at).toISOString(),
      };
      for (const [occasion, objections] of hearings) {
        occasions[occasion]++;
        for (const { gate, reason } of objections) {
          refusals.push({ gate, occasion, ...when, reason: cleanReason(reason) });
        }
      }
    }
  }
  return { occasions, refusals: refusals.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)) };
}

function checkGates(moment: GateInput, evidence: SessionFacts, past: Past): GateCheck[] {
  if (moment.type === "closing") {
    return [["closing", judgeStatement(closingStatement(moment.text), evidence)]];
  }
  const { call, cwd } = moment;
  return call.kind === "edit"
    ? checkEdit(call, cwd, past)
    : checkCommand(call.input, evidence, past);
}

/** The disk of that day is gone, so a marker counts as made if a command has named it. */
function checkEdit({ input, rewrite }: SightedCall, cwd: string, { markers }: Past): GateCheck[] {
  if (rewrite === undefined || !isExecutionLog(input)) return [];
  const steps = unverifiedSteps(undefined, rewrite, markers);
  return [["log_edit", steps.length > 0 ? [stepObjection(steps, input, cwd)] : []]];
}

function checkCommand(command: string, evidence: SessionFacts, past: Past): GateCheck[] {
  if (command.includes(MARKERS)) past.markers.push(...command.match(/step-\d[\w.]*/g) ?? []);
  const hearings: GateCheck[] = [];
  const commit = commitIn(command);
  if (commit && !past.commitMessages.has(commit.message)) {
    past.commitMessages.add(commit.message);
    hearings.push(["commit", judgeStatement(commitStatement(commit), evidence)]);
  }
  const keys = parseCommand(command).map(keyOf);
  if (keys.includes("git push")) hearings.push(["push", []]);
  const mayReachGitHub = keys.some((key) => /^(?:gh\b|git clone)/.test(key));
  if (mayReachGitHub && runsOf(command, "").some((run) => targetOf(run, {}))) {
    hearings.push(["repository", []]);
  }
  return hearings;
}
