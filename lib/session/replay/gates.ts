/** What the gates would have refused in past sessions, whatever their modes are. */

import type { CallEvent, Event } from "../../base/event.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { keyOf } from "../../base/shell/part.ts";
import { printable } from "../../base/text.ts";
import { commitIn } from "../../gates/claims/commit.ts";
import { addFact, type Fact, noFacts } from "../../gates/claims/evidence.ts";
import {
  closingStatement,
  commitStatement,
  judgeStatement,
  mayClaim,
  type Statement,
} from "../../gates/claims/judge.ts";
import { cleanReason, type GateName, type Objection } from "../../gates/gate.ts";
import { targetOf } from "../../gates/policy/targets.ts";
import { MARKERS, stepObjection, unverifiedSteps } from "../../gates/step/decide.ts";
import { isExecutionLog } from "../../gates/step/log.ts";
import { sessionOfPath } from "../../host/folders.ts";
import { unquoted } from "../../learn/triggers/match_input.ts";
import { runsOf } from "../../store/project/runs.ts";
import { idOf } from "./played.ts";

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

/** What an event puts before the gates. */
export interface GateStep {
  type: "gated";
  id: string | undefined;
  /** Its place among the times of the claim gate's facts. */
  at: number;
  /** A closing message, or a commit's. */
  statement?: Statement;
  commitMessage?: string;
  logEdit?: CallEvent;
  /** The step markers that a command names. */
  markers?: string[];
  unjudged?: GatedAction[];
}

type GateCheck = [GatedAction, Objection[]];

/** What the gates said at one event. */
export interface GateVerdict {
  id: string | undefined;
  session: string;
  at: number;
  checks: GateCheck[];
}

/** Any command that pushes or reaches GitHub has one of these words, and most have none. */
const MAY_REACH_OUT = /push|clone|\bgh\b/i;

/** Undefined if no gate cares about the event. */
export function gateStepOf(event: Event, at: number): GateStep | undefined {
  const gated = gatedIn(event);
  return gated && { type: "gated", id: idOf(event), at, ...gated };
}

/** If it is false for each step of a session, the facts of that session make no difference. */
export function mayBeRefused({ statement, logEdit }: GateStep): boolean {
  return logEdit !== undefined || statement !== undefined && mayClaim(statement);
}

/** Asks the gates about the session whose main transcript is `path`. It sorts `steps`. */
export function replayGates(path: string, steps: (Fact | GateStep)[]): GateVerdict[] {
  const session = printable(sessionOfPath(path));
  const evidence = noFacts();
  const commitMessages = new Set<string | undefined>();
  const markers: string[] = [];

  function check(step: GateStep): GateCheck[] {
    const { statement, commitMessage, logEdit, unjudged = [] } = step;
    markers.push(...step.markers ?? []);
    if (logEdit) return [["log_edit", logObjections(logEdit, markers)]];
    const checks = unjudged.map((action): GateCheck => [action, []]);
    if (!statement || commitMessages.has(commitMessage)) return checks;
    if (commitMessage !== undefined) commitMessages.add(commitMessage);
    return [[statement.kind, judgeStatement(statement, evidence)], ...checks];
  }

  const verdicts: GateVerdict[] = [];
  for (const step of steps.sort((a, b) => a.at - b.at)) {
    if (step.type !== "gated") addFact(evidence, step);
    else verdicts.push({ id: step.id, session, at: step.at, checks: check(step) });
  }
  return verdicts.filter(({ checks }) => checks.length > 0);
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

type Gated = Omit<GateStep, "type" | "id" | "at">;

function gatedIn(event: Event): Gated | undefined {
  if (event.type === "stop") {
    return event.unsettled ? undefined : { statement: closingStatement(event.closing?.text ?? "") };
  }
  if (event.type !== "call") return undefined;
  if (event.kind === "shell") return gatedInCommand(event.input);
  return event.rewrite !== undefined && isExecutionLog(event.input)
    ? { logEdit: event }
    : undefined;
}

function gatedInCommand(command: string): Gated | undefined {
  const commit = commitIn(command);
  const markers = command.includes(MARKERS) && command.match(/step-\d[\w.]*/g) || [];
  const unjudged = MAY_REACH_OUT.test(unquoted(command)) ? unjudgedIn(command) : [];
  if (!commit && markers.length + unjudged.length === 0) return undefined;
  const statement = commit && commitStatement(commit);
  return { statement, commitMessage: commit?.message, markers, unjudged };
}

function unjudgedIn(command: string): GatedAction[] {
  const keys = parseCommand(command).map(keyOf);
  const reachesGitHub = keys.some((key) => /^(?:gh\b|git clone)/.test(key)) &&
    runsOf(command, "").some((run) => targetOf(run, {}));
  return [
    ...keys.includes("git push") ? ["push" as const] : [],
    ...reachesGitHub ? ["repository" as const] : [],
  ];
}

/** The disk of that day is gone, so a marker counts as made if a command has named it. */
function logObjections({ input, rewrite, cwd }: CallEvent, markers: string[]): Objection[] {
  const steps = unverifiedSteps(undefined, rewrite!, markers);
  return steps.length > 0 ? [stepObjection(steps, input, cwd)] : [];
}
