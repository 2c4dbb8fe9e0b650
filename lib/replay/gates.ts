/** What the gates would have refused in past sessions, whatever their modes are. */

import { commitIn } from "../gates/claims/commit.ts";
import type { Evidence } from "../gates/claims/evidence.ts";
import { closingStatement, commitStatement, judge } from "../gates/claims/judge.ts";
import { cleaned, type GateName, type Objection } from "../gates/gate.ts";
import { targetOf } from "../gates/policy/targets.ts";
import { runsOf } from "../gates/runs.ts";
import { MARKERS, stepObjection, unverifiedSteps } from "../gates/step/decide.ts";
import { isExecutionLog } from "../gates/step/log.ts";
import type { TranscriptFile } from "../history/find_transcripts.ts";
import { sessionOfPath } from "../host/folders.ts";
import { isSubagentTranscript } from "../host/related_transcripts.ts";
import type { SightedCall } from "../host/sightings.ts";
import { parseCommand } from "../shell/parse.ts";
import { keyOf } from "../shell/part.ts";
import { printable } from "../text.ts";
import { type Moment, momentsOf } from "./moments.ts";

/** What a gate is asked about. `repository` is a clone from GitHub, or a write through `gh`. */
export type Occasion = "closing" | "commit" | "log_edit" | "push" | "repository";

export interface GateFigures {
  /** How often each occasion came. History cannot tell the verdict on the last two. */
  occasions: Record<Occasion, number>;
  refusals: { gate: GateName; occasion: Occasion; session: string; at: string; reason: string }[];
}

/** What a session has done so far, besides the claim gate's evidence. */
interface Past {
  commitMessages: Set<string>;
  /** The step markers that its commands have named. */
  markers: string[];
}

type Hearing = [Occasion, Objection[]];

export function replayGates(files: readonly TranscriptFile[]): GateFigures {
  const occasions = { closing: 0, commit: 0, log_edit: 0, push: 0, repository: 0 };
  const refusals: GateFigures["refusals"] = [];
  const known = new Set<string>();
  for (const { path } of files.filter(({ path }) => !isSubagentTranscript(path))) {
    const past: Past = { commitMessages: new Set(), markers: [] };
    for (const [moment, evidence] of momentsOf(path)) {
      const hearings = hear(moment, evidence, past);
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
          refusals.push({ gate, occasion, ...when, reason: cleaned(reason) });
        }
      }
    }
  }
  return { occasions, refusals: refusals.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)) };
}

function hear(moment: Moment, evidence: Evidence, past: Past): Hearing[] {
  if (moment.type === "closing") {
    return [["closing", judge(closingStatement(moment.text), evidence)]];
  }
  const { call, cwd } = moment;
  return call.kind === "edit" ? hearEdit(call, cwd, past) : hearCommand(call.input, evidence, past);
}

/** The disk of that day is gone, so a marker counts as made if a command has named it. */
function hearEdit({ input, rewrite }: SightedCall, cwd: string, { markers }: Past): Hearing[] {
  if (rewrite === undefined || !isExecutionLog(input)) return [];
  const steps = unverifiedSteps(undefined, rewrite, markers);
  return [["log_edit", steps.length > 0 ? [stepObjection(steps, input, cwd)] : []]];
}

function hearCommand(command: string, evidence: Evidence, past: Past): Hearing[] {
  if (command.includes(MARKERS)) past.markers.push(...command.match(/step-\d[\w.]*/g) ?? []);
  const hearings: Hearing[] = [];
  const commit = commitIn(command);
  if (commit && !past.commitMessages.has(commit.message)) {
    past.commitMessages.add(commit.message);
    hearings.push(["commit", judge(commitStatement(commit), evidence)]);
  }
  const keys = parseCommand(command).map(keyOf);
  if (keys.includes("git push")) hearings.push(["push", []]);
  const mayReachGitHub = keys.some((key) => /^(?:gh\b|git clone)/.test(key));
  if (mayReachGitHub && runsOf(command, "").some((run) => targetOf(run, {}))) {
    hearings.push(["repository", []]);
  }
  return hearings;
}
