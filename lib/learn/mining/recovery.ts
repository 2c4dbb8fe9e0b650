/** Finding the later call, if there is one, that did a failed call's job another way. */

import { type Failure, isAboutCode } from "../../base/failures/failure.ts";
import { RECOVERY_WINDOW } from "../../base/limits.ts";
import {
  changesDirectory,
  editsFile,
  onlyInspects,
  runsInlineScript,
} from "../../base/shell/effects.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { keyOf, operandsOf, type Part } from "../../base/shell/part.ts";
import type { PlacedCall } from "../history/calls.ts";
import { changeBetween, type CommandChange } from "./change.ts";
import { findCounterpart, type ParsedFailure } from "./counterpart.ts";
import type { Finding } from "./evidence.ts";
import { type Proposal, proposeChange, proposeStep } from "./proposal.ts";
import { rejectsContent } from "./respelling.ts";
import { isSetup, isSuggested } from "./steps.ts";
import { findToolRecovery } from "./tool_recovery.ts";

/** A failure's cure. */
export interface Recovery {
  call: PlacedCall;
  proposal: Proposal;
}

/** How many of the calls after a failure may be other work. Looking around is free. */
const OTHER_WORK = 5;

/** What has happened since a failure, other than attempts at its job, that could explain a success. */
interface Meanwhile {
  edited: boolean;
  /** Some other command changed something. */
  prepared: boolean;
  /** A step that the error asked for, and that went well. */
  suggestedStep?: Part;
}

/** Each failure among `calls` that a later call recovered from. */
export function findRecoveries(calls: readonly PlacedCall[]): Finding[] {
  return calls.flatMap((call, index) => {
    if (!call.failure) return [];
    const later = calls.slice(index + 1, index + 1 + RECOVERY_WINDOW)
      .filter((next) => next.agent === call.agent);
    const { call: fix, proposal } = findRecovery(call, call.failure, later) ?? {};
    if (!fix || !proposal) return [];
    const cost = later.indexOf(fix) + 1;
    return { call, candidate: call.failure.signature, recovery: fix.id, cost, proposal };
  });
}

/** The recovery from `failure` among `later`, the same agent's next calls. */
export function findRecovery(
  call: PlacedCall,
  failure: Failure,
  later: readonly PlacedCall[],
): Recovery | undefined {
  if (call.kind !== "shell") return findToolRecovery(call, failure, later);
  // The way out, such as a pull after a rejected push, is in the error each time that it occurs.
  if (failure.cause === "state") return undefined;
  // By far the commonest case, and it needs no parsing: red, edit, green.
  const next = later.find(({ kind, outcome }) =>
    kind === "edit" ? outcome === "ok" : outcome !== "failed"
  );
  if (isAboutCode(failure) && (!next || next.kind === "edit")) return undefined;

  const parts = parseCommand(call.input);
  const failed = parts[failure.part];
  if (!failed) return undefined;
  // Looking at files and editing them fail over what is in them, unless the call was miswritten.
  const isMiswritten = isOfInvocation(failure) || rejectsContent(failure);
  if (!isMiswritten && (onlyInspects(failed) || editsFile(failed))) return undefined;
  return search(call, { failure, parts, failed }, later);
}

/** The first success settles the matter, except that what the error advises beats a way round. */
function search(
  call: PlacedCall,
  attempt: ParsedFailure,
  later: readonly PlacedCall[],
): Recovery | undefined {
  let wayRound: Recovery | undefined;
  let settled = false;
  for (const { next, change, meanwhile } of successes(attempt, later)) {
    const moved = directoryOf(call) !== directoryOf(next);
    if (isCure(attempt, change, meanwhile, moved)) {
      const recovery = { call: next, proposal: proposeChange(attempt, change, next.root) };
      if (change.named) return recovery;
      if (!settled) wayRound = recovery;
    } else if (isRetry(attempt, change)) {
      if (settled || !meanwhile.suggestedStep) break;
      return { call: next, proposal: proposeStep(attempt, meanwhile.suggestedStep, next.root) };
    }
    settled = true;
  }
  return wayRound;
}

/** The later calls in which the failed part's job got done. */
function* successes(
  attempt: ParsedFailure,
  later: readonly PlacedCall[],
): Generator<{ next: PlacedCall; change: CommandChange; meanwhile: Meanwhile }> {
  const { failure } = attempt;
  const meanwhile: Meanwhile = { edited: false, prepared: false };
  let work = 0;
  for (const next of later) {
    const parts = next.kind === "shell" ? parseCommand(next.input) : [];
    const index = findCounterpart(attempt, parts);
    meanwhile.edited ||= next.kind === "edit" && next.outcome === "ok" ||
      parts.some((part, at) => at !== index && mayEdit(attempt, part));
    if (meanwhile.edited && isAboutCode(failure)) return;

    const isWork = !parts.every(onlyInspects);
    if (index < 0 && next.outcome === "ok") {
      meanwhile.prepared ||= isWork;
      meanwhile.suggestedStep ??= parts.find((part) =>
        isSetup(part) && isSuggested(part, failure.excerpt)
      );
    } else if (index >= 0 && didPass(attempt, next, parts[index]!, index)) {
      yield { next, change: changeBetween(attempt, parts, index), meanwhile };
    }
    if (isWork && ++work > OTHER_WORK) return;
  }
}

/** Whether the change, and nothing else that happened, explains the success. */
function isCure(
  { failure }: ParsedFailure,
  { ways, named, rejected }: CommandChange,
  { edited, prepared }: Meanwhile,
  moved: boolean,
): boolean {
  if (ways.length === 0) return false;
  if (ways.includes("spelling")) return true;
  if (failure.cause === "missing" || named && !isAboutCode(failure)) return true;
  // An edit can add a script or a flag, so the call must have given up what was rejected.
  if (failure.cause === "usage") {
    return ways.includes("program") || rejected.length > 0 || !edited && !moved;
  }
  if (edited || prepared && ways.join() === "option") return false;
  return !moved || failure.cause === "environment" || ways.includes("directory");
}

/** The trouble lay in how the call was written. */
function isOfInvocation({ cause }: Failure): boolean {
  return cause === "missing" || cause === "usage";
}

/** Agents edit through the shell too. What the failed call did already changes nothing. */
function mayEdit({ parts }: ParsedFailure, part: Part): boolean {
  const words = part.words.join(" ");
  return (editsFile(part) || runsInlineScript(part) && !part.serves) &&
    !parts.some((old) => old.words.join(" ") === words);
}

function isRetry({ failed }: ParsedFailure, { part, added, removed }: CommandChange): boolean {
  return keyOf(part) === keyOf(failed) && added.length + removed.length === 0 &&
    operandsOf(part).length === operandsOf(failed).length;
}

/** Whether the counterpart, at `index` in its call, is known to have got past the trouble. */
function didPass(
  { failure }: ParsedFailure,
  call: PlacedCall,
  part: Part,
  index: number,
): boolean {
  if (call.failure) {
    // A program that could not even be started, and now reports on the code, has been started.
    return isOfInvocation(failure) && isAboutCode(call.failure) && call.failure.part >= index;
  }
  if (part.hiddenBy === undefined) return call.outcome === "ok" || call.outcome === "unclear";
  // Its exit code is hidden, so it passed only if its output is clean and would show errors.
  return call.outcome === "ok" && part.hiddenBy !== "fallback" && !part.dropsErrors &&
    !isAboutCode(failure);
}

/** Where a call ends up working. */
function directoryOf({ cwd, input }: PlacedCall): string {
  return parseCommand(input).filter(changesDirectory).flatMap(operandsOf).reduce(
    (from, to) => (to.startsWith("/") ? to : `${from}/${to}`).replace(/\/$/, ""),
    cwd,
  );
}
