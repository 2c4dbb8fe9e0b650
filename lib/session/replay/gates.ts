/** What the gates would have refused in past sessions, whatever their modes are. */

import type { CallEvent } from "../../base/event.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { keyOf } from "../../base/shell/part.ts";
import { printable } from "../../base/text.ts";
import { commitIn } from "../../gates/claims/commit.ts";
import type { SessionFacts } from "../../gates/claims/evidence.ts";
import { closingStatement, commitStatement, judgeStatement } from "../../gates/claims/judge.ts";
import { cleanReason, type GateName, type Objection } from "../../gates/gate.ts";
import { targetOf } from "../../gates/policy/targets.ts";
import { MARKERS, stepObjection, unverifiedSteps } from "../../gates/step/decide.ts";
import { isExecutionLog } from "../../gates/step/log.ts";
import { sessionOfPath } from "../../host/folders.ts";
import { runsOf } from "../../store/project/runs.ts";
import { type GateInput, gateInputsOf } from "./gate_inputs.ts";
import { idOf, type ReadFile } from "./timeline.ts";

/** What a gate is asked about. `repository` is a clone from GitHub, or a write through `gh`. */
export type GatedAction = "closing" | "commit" | "log_edit" | "push" | "repository";

export interface GateFigures {
  /** How often each action came. History cannot tell the verdict on the last two. */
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

/** What the gates said at one event. */
export interface GateVerdict {
  id: string | undefined;
  session: string;
  at: number;
  checks: GateCheck[];
}

/** Asks the gates about the session whose main transcript is `path`. */
export function replayGates(path: string, files: Map<string, ReadFile>): GateVerdict[] {
  const past: Past = { commitMessages: new Set(), markers: [] };
  const session = printable(sessionOfPath(path));
  return gateInputsOf(path, files).map(([{ event, at }, evidence]) => {
    return { id: idOf(event), session, at, checks: checkGates(event, evidence, past) };
  }).filter(({ checks }) => checks.length > 0).toArray();
}

export function gateFiguresOf(verdicts: readonly GateVerdict[]): GateFigures {
  const occasions = { closing: 0, commit: 0, log_edit: 0, push: 0, repository: 0 };
  const refusals: GateFigures["refusals"] = [];
  const known = new Set<string>();
  for (const { id, session, at, checks } of verdicts) {
    // A fork repeats the records of the session that it came from.
    if (id && known.has(id)) continue;
    if (id) known.add(id);
    for (const [occasion, objections] of checks) {
      occasions[occasion]++;
      for (const { gate, reason } of objections) {
        const time = new Date(at).toISOString();
        refusals.push({ gate, occasion, session, at: time, reason: cleanReason(reason) });
      }
    }
  }
  return { occasions, refusals: refusals.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)) };
}

function checkGates(event: GateInput["event"], evidence: SessionFacts, past: Past): GateCheck[] {
  if (event.type !== "call") {
    return [["closing", judgeStatement(closingStatement(event.closing?.text ?? ""), evidence)]];
  }
  return event.kind === "edit" ? checkEdit(event, past) : checkCommand(event.input, evidence, past);
}

/** The disk of that day is gone, so a marker counts as made if a command has named it. */
function checkEdit({ input, rewrite, cwd }: CallEvent, { markers }: Past): GateCheck[] {
  if (rewrite === undefined || !isExecutionLog(input)) return [];
  const steps = unverifiedSteps(undefined, rewrite, markers);
  return [["log_edit", steps.length > 0 ? [stepObjection(steps, input, cwd)] : []]];
}

function checkCommand(command: string, evidence: SessionFacts, past: Past): GateCheck[] {
  if (command.includes(MARKERS)) past.markers.push(...command.match(/step-\d[\w.]*/g) ?? []);
  const checks: GateCheck[] = [];
  const commit = commitIn(command);
  if (commit && !past.commitMessages.has(commit.message)) {
    past.commitMessages.add(commit.message);
    checks.push(["commit", judgeStatement(commitStatement(commit), evidence)]);
  }
  const keys = parseCommand(command).map(keyOf);
  if (keys.includes("git push")) checks.push(["push", []]);
  const mayReachGitHub = keys.some((key) => /^(?:gh\b|git clone)/.test(key));
  if (mayReachGitHub && runsOf(command, "").some((run) => targetOf(run, {}))) {
    checks.push(["repository", []]);
  }
  return checks;
}
