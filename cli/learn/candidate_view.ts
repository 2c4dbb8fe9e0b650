/** How a candidate is shown. */

import { counted, dayOf } from "../../lib/base/text.ts";
import type { Occurrence } from "../../lib/learn/mining/evidence.ts";
import type { Advice } from "../../lib/learn/queue/advice.ts";
import {
  type Candidate,
  type CandidateSummary,
  canGuard,
  isWaiting,
  stateOf,
} from "../../lib/learn/queue/candidates.ts";
import { timesSeen } from "../../lib/learn/queue/markers.ts";
import { paragraph, projectLabel } from "../base/layout.ts";
import { columns, styled } from "../base/terminal.ts";

const ONE_LINE_FROM = 78;

/** A candidate for a person: its standing, its text and its backtest. */
export function candidateText(candidate: CandidateSummary, labelOf = projectLabel): string {
  const { id, earliest, latest, project, text, advice } = candidate;
  const days = [...new Set([earliest, latest].map(dayOf))];
  const standing = standingOf(candidate);
  const facts = [standing, days.join(" to "), labelOf(project)];
  const heading = `${styled("bold", id)}  ${
    facts.join(columns() < ONE_LINE_FROM ? "\n  " : " · ")
  }`;
  const tested = candidate.proposal.command === undefined ? [] : [backtestText(candidate)];
  return [
    heading,
    paragraph(text, 2),
    ...tested.map((line) => styled("dim", paragraph(line, 2))),
    ...advice ? [adviceText(advice)] : [],
  ].join("\n");
}

/** What a model advised, for a person. */
export function adviceText({ verdict, text, reason, quote }: Advice): string {
  return [
    styled("cyan", paragraph(`A model advises: ${verdict}. ${reason}`.trimEnd(), 2)),
    ...text === undefined ? [] : [paragraph(`Accepting keeps: ${text}`, 4)],
    styled("dim", paragraph(`It quotes: ${quote}`, 4)),
  ].join("\n");
}

export function adviceJson({ verdict, text, reason, quote, at }: Advice): object {
  return { verdict, text: text ?? null, reason, quote, at: new Date(at).toISOString() };
}

function standingOf(candidate: CandidateSummary): string {
  const { status, source, policy, sessions, seen: times } = candidate;
  const seen = times === 1 ? "seen once" : `seen ${times} times`;
  const standing = status === "confirmed"
    ? styled("green", `confirmed in ${counted(sessions, "session")}`)
    : styled("yellow", policy.isLesson ? seen : `${source}, ${seen}`);
  return isWaiting(candidate) ? standing : `${standing} · ${stateOf(candidate)}`;
}

function backtestText(candidate: CandidateSummary): string {
  const { source, backtest: { caught, interrupted } } = candidate;
  return `Backtest: meets ${counted(caught, source)}, interrupts ${
    counted(interrupted, "good call")
  }` +
    (canGuard(candidate) ? ", so it can be a guard" : "");
}

/** A candidate for a program. */
export function candidateJson(candidate: Candidate): object {
  const { id, text, status, sessions, evidence, backtest, source, project } = candidate;
  return {
    id,
    text,
    status,
    sessions,
    evidence: evidenceJson(evidence),
    backtest,
    source,
    scope: project === null ? "global" : "project",
    project: project || null,
    canGuard: canGuard(candidate),
    times: timesSeen(evidence),
    state: stateOf(candidate),
    advice: candidate.advice ? adviceJson(candidate.advice) : null,
  };
}

/** Each failure with its recovery, by the ids of the two calls. */
export function evidenceJson(evidence: readonly Occurrence[]): object[] {
  return evidence.filter(({ recovery }) => recovery !== null).map((each) => ({
    failure: each.call,
    recovery: each.recovery,
    session: each.session,
    at: new Date(each.at).toISOString(),
  }));
}
