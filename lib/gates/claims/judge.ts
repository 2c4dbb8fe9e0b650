/**
 * Holding a message's claims against the evidence. The hook and a replay both decide here. The
 * evidence comes first: it backs most messages, and the patterns for wording are slow to compile.
 */

import type { Objection } from "../gate.ts";
import type { Commit } from "./commit.ts";
import type { SessionFacts } from "./evidence.ts";
import { type FigureOrigin, mayHaveFigure } from "./figure_set.ts";
import { isFinding, isResult, type Mention, mentionsIn, valueOf } from "./figure_wording.ts";
import { sentencesOf } from "./sentences.ts";
import { speaksOfPassing, testClaimIn } from "./test_wording.ts";

/** A closing message or a commit's. */
export interface Statement {
  kind: "closing" | "commit";
  sentences: string[];
  /** The numbers in it that could be figures. */
  mentions: Mention[];
  mayClaimTests: boolean;
}

const FIGURES_NAMED = 5;

export function closingStatement(text: string): Statement {
  const sentences = sentencesOf(text);
  const mayClaimTests = sentences.some(speaksOfPassing);
  return { kind: "closing", sentences, mentions: mentionsIn(sentences), mayClaimTests };
}

export function commitStatement({ message, afterTest }: Commit): Statement {
  return { ...closingStatement(message), kind: "commit", ...afterTest && { mayClaimTests: false } };
}

export function mayClaim({ mentions, mayClaimTests }: Statement): boolean {
  return mentions.length > 0 || mayClaimTests;
}

export function judgeStatement(statement: Statement, evidence: SessionFacts): Objection[] {
  const figures = unbackedFigures(statement, evidence);
  const tests = unbackedTests(statement, evidence);
  return [
    ...figures ? [{ gate: "claim_figures" as const, reason: figures }] : [],
    ...tests ? [{ gate: "claim_tests" as const, reason: tests }] : [],
  ];
}

function unbackedFigures(
  statement: Statement,
  { figures, last }: SessionFacts,
): string | undefined {
  if (last.unseen && isInTurn(last.unseen, last)) return undefined;
  const unbacked = statement.mentions.filter((mention) => {
    const isIn = (source: FigureOrigin): boolean =>
      mayHaveFigure(figures, source, valueOf(mention.figure));
    if (isIn("evidence") || !isFinding(mention)) return false;
    // The agent's code shows nothing to be true, but it does tell a choice from a finding.
    return !(isIn("own_code") && !isIn("agent_report") && !isResult(mention));
  });
  const missing = [...new Set(unbacked.map(({ figure }) => figure))];
  if (missing.length === 0) return undefined;
  const more = missing.length > FIGURES_NAMED ? " and more" : "";
  return `${nameOf(statement)} states ${missing.slice(0, FIGURES_NAMED).join(", ")}${more}, ` +
    "which no tool printed in this session and the user did not type. A subagent's report does " +
    "not count. Run a command that prints each figure, or take it out, or call it unverified.";
}

function unbackedTests(statement: Statement, { last }: SessionFacts): string | undefined {
  const { edit, run } = last;
  const isStale = edit !== undefined && edit.at > (run?.at ?? 0);
  if (!statement.mayClaimTests || !isStale && run?.result !== "failed") return undefined;
  // A turn of talk alone is about earlier work, which the person may have tested since.
  const worked = [edit, run].some((fact) => fact && isInTurn(fact, last));
  if (statement.kind === "closing" && !worked) return undefined;
  const claim = testClaimIn(statement.sentences);
  if (!claim) return undefined;
  const says = `${nameOf(statement)} says "${claim.words}", but`;
  const remedy = "Run the tests and report what they print, or take the claim out.";
  if (isStale) return `${says} no test has run since ${edit.file} was edited. ${remedy}`;
  if (claim.admitsFailure) return undefined;
  return `${says} the last run, of \`${run?.runner}\`, failed. ${remedy}`;
}

function isInTurn({ at }: { at: number }, { turn }: SessionFacts["last"]): boolean {
  return at >= (turn?.at ?? 0);
}

function nameOf({ kind }: Statement): string {
  return kind === "closing" ? "Your closing message" : "The commit message";
}
