/** Backtesting a rule from the command line, and showing what came of it. */

import { toForwardSlashes } from "../../lib/base/paths.ts";
import { counted, dayOf } from "../../lib/base/text.ts";
import { transcriptsFolder } from "../../lib/host/folders.ts";
import { transcriptsAt } from "../../lib/learn/history/other_indexes.ts";
import { backtestRule, type RuleBacktest } from "../../lib/learn/lessons/backtest_rule.ts";
import { type Breach, markOf } from "../../lib/learn/lessons/breach.ts";
import type { Draft } from "../../lib/learn/lessons/draft.ts";
import { allCheckouts } from "../../lib/store/project/records.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { parseSince } from "../base/context.ts";
import { styled, warn } from "../base/terminal.ts";

export interface HistoryFlags {
  transcripts?: string;
  since?: string;
}

export function backtestOnHistory(
  { home, store }: Workspace,
  draft: Draft,
  { transcripts, since }: HistoryFlags,
): RuleBacktest {
  const path = transcripts === undefined
    ? transcriptsFolder(toForwardSlashes(home.host))
    : transcriptsAt(transcripts, home.state);
  const result = backtestRule(draft, {
    path,
    since: parseSince(since),
    checkouts: allCheckouts(store),
  });
  for (const { path, problem } of result.unreadable) warn(`Could not read ${path}: ${problem}`);
  return result;
}

export function backtestJson({ unreadable: _, examples, ...figures }: RuleBacktest): object {
  return {
    ...figures,
    examples: examples.map((each) => ({ ...each, at: new Date(each.at).toISOString() })),
  };
}

export function figuresText(
  { sessions, otherSessions, occasions, broken, brokenSessions, checkFailed }: RuleBacktest,
): string {
  if (sessions === 0) {
    const others = `--scope global takes in ${
      counted(otherSessions, "session")
    } of other projects.`;
    return `There is no past session to try it on. ${otherSessions > 0 ? others : ""}`.trim();
  }
  const failed = checkFailed > 0
    ? ` At ${checkFailed} of those the check had run, and had not passed.`
    : "";
  const where = broken > 0 ? `, in ${counted(brokenSessions, "session")}` : "";
  return `In ${counted(sessions, "past session")}: ${
    counted(occasions, "occasion")
  }, ${broken} broken${where}.${failed}`;
}

/** The figures, and the breaches to read. */
export function backtestText(result: RuleBacktest): string {
  const { broken, examples } = result;
  const shown = examples.length < broken ? `${examples.length} of the breaches` : "The breaches";
  const advice =
    `${shown} follow. Read them: an equivalent command or a git hook may have done the job.`;
  return [figuresText(result), ...broken > 0 ? [advice] : [], ...examples.map(breachText)].join(
    "\n",
  );
}

function breachText({ at, session, branch, text, ending, edited, ranSince }: Breach): string {
  const heading = [dayOf(at), `session ${session.slice(0, 8)}`, ...branch ? [`on ${branch}`] : []]
    .join(" · ");
  const work = [
    `Edited: ${edited.join(", ")}`,
    ...(ranSince.length > 0 ? ranSince : ["nothing"]).map((command) => `Ran since: ${command}`),
  ];
  const call = ending && ending !== "ok" ? text + markOf(ending) : text;
  return [`\n${styled("dim", heading)}`, call, ...edited.length > 0 ? work : []].join("\n  ");
}
