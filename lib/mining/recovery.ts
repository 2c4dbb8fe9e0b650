/** Finding the later call, if there is one, that did a failed call's job another way. */

import type { Cause } from "../failures/causes.ts";
import type { Failure } from "../failures/failure.ts";
import type { PlacedCall } from "../history/calls.ts";
import { changesDirectory, editsFile, onlyInspects } from "../shell/effects.ts";
import { parseCommand } from "../shell/parse.ts";
import { keyOf, operandsOf, type Part } from "../shell/part.ts";
import { type Change, changeBetween, isSetup, isSuggested } from "./change.ts";
import { type Attempt, findCounterpart } from "./counterpart.ts";
import { type Proposal, proposeChange, proposeStep } from "./proposal.ts";
import { findToolRecovery } from "./tool_recovery.ts";

/** A failure's cure. */
export interface Recovery {
  call: PlacedCall;
  proposal: Proposal;
}

/** How many of an agent's calls after a failure are looked at. */
export const HORIZON = 24;
/** How many of those may be other work. Looking around is free. */
const OTHER_WORK = 5;

/** Causes that lie in how the call was written, so that no edit or directory can explain a success. */
const OF_INVOCATION: readonly Cause[] = ["missing", "usage"];

/** The recovery from `failure` among `later`, the same agent's next calls. */
export function findRecovery(
  call: PlacedCall,
  failure: Failure,
  later: readonly PlacedCall[],
): Recovery | undefined {
  if (call.kind !== "shell") return findToolRecovery(call, failure, later);
  const aboutCode = failure.cause === "test" || failure.cause === "code";
  // By far the commonest case, and it needs no parsing: red, edit, green.
  if (aboutCode && later[0]?.kind === "edit") return undefined;

  const parts = parseCommand(call.input);
  const failed = parts[failure.part];
  const ofInvocation = OF_INVOCATION.includes(failure.cause);
  if (!failed || !ofInvocation && (onlyInspects(failed) || editsFile(failed))) return undefined;
  const attempt: Attempt = { failure, parts, failed };

  let first: Recovery | undefined;
  let suggestedStep: Part | undefined;
  let settled = false;
  let edited = false;
  let work = 0;
  for (const next of later) {
    if (next.kind === "edit" && next.outcome === "ok") edited = true;
    if (edited && aboutCode || work > OTHER_WORK) break;
    if (next.kind !== "shell") continue;
    const nextParts = parseCommand(next.input);
    if (!nextParts.every(onlyInspects)) work++;
    edited ||= nextParts.some((part) => editsFile(part) && !parts.some((old) => isSame(old, part)));

    const index = findCounterpart(attempt, nextParts);
    if (index < 0 && next.outcome === "ok") {
      suggestedStep ??= nextParts.find((part) =>
        isSetup(part) && isSuggested(part, failure.excerpt)
      );
    }
    if (index < 0 || !succeeded(attempt, next, nextParts, index)) continue;

    const change = changeBetween(attempt, nextParts, index);
    const otherwiseExplained = edited || hasMoved(call, parts, next, nextParts) &&
        failure.cause !== "environment" && !change.ways.includes("directory");
    if (
      change.ways.length > 0 && (ofInvocation || change.named && !aboutCode || !otherwiseExplained)
    ) {
      const recovery = { call: next, proposal: proposeChange(attempt, change, next.root) };
      // What the error itself advises beats a way round that was found earlier.
      if (change.named) return recovery;
      if (!settled) first = recovery;
    } else if (isRetry(attempt, change)) {
      if (settled || !suggestedStep || edited && aboutCode) break;
      return { call: next, proposal: proposeStep(attempt, suggestedStep, next.root) };
    }
    settled = true;
  }
  return first;
}

function isSame(first: Part, second: Part): boolean {
  return first.words.join(" ") === second.words.join(" ");
}

function isRetry({ failed }: Attempt, { part, added, removed }: Change): boolean {
  return keyOf(part) === keyOf(failed) && added.length + removed.length === 0 &&
    operandsOf(part).length === operandsOf(failed).length;
}

/** Whether the counterpart is known to have got past the trouble. */
function succeeded(
  { failure }: Attempt,
  call: PlacedCall,
  parts: readonly Part[],
  index: number,
): boolean {
  const part = parts[index]!;
  if (call.failure) {
    // A program that could not even be started, and now reports on the code, has been started.
    const { cause, part: failedAt } = call.failure;
    return OF_INVOCATION.includes(failure.cause) && (cause === "test" || cause === "code") &&
      failedAt >= index;
  }
  if (part.hiddenBy === undefined) return call.outcome === "ok" || call.outcome === "unclear";
  // With its exit code out of sight, only clean output speaks for it, and only if errors would show.
  return call.outcome === "ok" && part.hiddenBy !== "fallback" && !part.dropsErrors &&
    failure.cause !== "test" && failure.cause !== "code";
}

function hasMoved(
  call: PlacedCall,
  parts: readonly Part[],
  next: PlacedCall,
  nextParts: readonly Part[],
): boolean {
  return directoryOf(call, parts) !== directoryOf(next, nextParts);
}

/** Where a call ends up working. */
function directoryOf({ cwd }: PlacedCall, parts: readonly Part[]): string {
  return parts.filter(changesDirectory).flatMap(operandsOf).reduce(
    (from, to) => (to.startsWith("/") ? to : `${from}/${to}`).replace(/\/$/, ""),
    cwd,
  );
}
