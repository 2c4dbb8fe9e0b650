/** Holding a message's claims against the evidence. The hook and a replay both decide here. */

import type { Objection } from "../gate.ts";
import type { Commit } from "./commit.ts";
import type { Evidence } from "./evidence.ts";
import { mayHaveFigure, type Source } from "./figure_set.ts";
import { valueOf } from "./figure_wording.ts";
import { type Claims, claimsIn } from "./wording.ts";

/** The claims of a closing message or of a commit's. */
export interface Statement extends Claims {
  kind: "closing" | "commit";
}

const FIGURES_NAMED = 5;

export function closingStatement(text: string): Statement {
  return { ...claimsIn(text), kind: "closing" };
}

export function commitStatement({ message, afterTest }: Commit): Statement {
  return { ...claimsIn(message), kind: "commit", ...afterTest && { tests: undefined } };
}

export function judge(statement: Statement, evidence: Evidence): Objection[] {
  const figures = unbackedFigures(statement, evidence);
  const tests = unbackedTests(statement, evidence);
  return [
    ...figures ? [{ gate: "claim_figures" as const, reason: figures }] : [],
    ...tests ? [{ gate: "claim_tests" as const, reason: tests }] : [],
  ];
}

function unbackedFigures(statement: Statement, { figures, last }: Evidence): string | undefined {
  if (last.unseen && isInTurn(last.unseen, last)) return undefined;
  const missing = statement.figures.filter((figure) => {
    const isIn = (source: Source): boolean => mayHaveFigure(figures, source, valueOf(figure));
    // The agent's code shows nothing to be true, but it does tell a choice from a finding.
    const isChoice = statement.made.includes(figure) && isIn("own_code") && !isIn("hearsay");
    return !isIn("evidence") && !isChoice;
  });
  if (missing.length === 0) return undefined;
  const more = missing.length > FIGURES_NAMED ? " and more" : "";
  return `${nameOf(statement)} states ${missing.slice(0, FIGURES_NAMED).join(", ")}${more}, ` +
    "which no tool printed in this session and the user did not type. A subagent's report does " +
    "not count. Run a command that prints each figure, or take it out, or call it unverified.";
}

function unbackedTests(statement: Statement, { last }: Evidence): string | undefined {
  const { edit, run } = last;
  if (!statement.tests) return undefined;
  // A turn of talk alone is about earlier work, which the person may have tested since.
  const worked = [edit, run].some((fact) => fact && isInTurn(fact, last));
  if (statement.kind === "closing" && !worked) return undefined;
  const says = `${nameOf(statement)} says "${statement.tests.words}", but`;
  const remedy = "Run the tests and report what they print, or take the claim out.";
  if (edit && edit.at > (run?.at ?? 0)) {
    return `${says} no test has run since ${edit.file} was edited. ${remedy}`;
  }
  if (run?.result !== "failed" || statement.tests.admitsFailure) return undefined;
  return `${says} the last run, of \`${run.runner}\`, failed. ${remedy}`;
}

function isInTurn({ at }: { at: number }, { turn }: Evidence["last"]): boolean {
  return at >= (turn?.at ?? 0);
}

function nameOf({ kind }: Statement): string {
  return kind === "closing" ? "Your closing message" : "The commit message";
}
