/** What may be kept with nobody asked: a mined recovery, in words that no tool or agent chose. */

import { UserError } from "../../base/errors.ts";
import { type Cause, SIGNS } from "../../base/failures/causes.ts";
import { concealSignature, type Signature } from "../../base/failures/failure.ts";
import type { Triggers } from "../lessons/lesson.ts";
import type { Proposal } from "../mining/proposal.ts";
import { type Candidate, triggersOf } from "./candidates.ts";

const ERROR_KINDS: Partial<Record<Cause, string>> = {
  usage: "a usage error",
  environment: "an error about its environment",
  path: "an error about a path",
};

const QUOTED_ERROR = / fails with "(?!command not found")[^"]*"\./;

/** The most words of one command in a working form. A longer one could be a sentence. */
const MOST_WORDS = 8;

/** Text to print, a comment, or three words in a row inside one argument. */
const PROSE = /^(?:echo|printf|:|true) | #|["'][^"']*\p{L} \p{L}+[,.:]? \p{L}|\\ \S+\\ /u;

/** A recovery's text with the kind of its error in place of the error's own words. */
export function plainText({ text, signature }: Proposal): string {
  return text.replace(QUOTED_ERROR, ` fails with ${kindOf(signature)}.`);
}

/** Whether a recovery's working form is only a command, with no room for prose. */
export function isPlainRecovery({ signature, command = "", fix = "" }: Proposal): boolean {
  return signature !== undefined &&
    [command, ...fix.split(" && ")]
      .every((form) => form.split(" ").length <= MOST_WORDS && !PROSE.test(form));
}

/** The text and the triggers that a recovery is kept with unasked. */
export function plainLesson(candidate: Candidate): { text: string; triggers: Triggers } {
  const { signature } = candidate.proposal;
  const isMissing = signature?.errorClass === `${signature?.key}: command not found`;
  const hidden = signature && !isMissing && [concealSignature(signature, kindOf(signature))];
  return {
    text: plainText(candidate.proposal),
    triggers: { ...triggersOf(candidate), ...hidden && { signatures: hidden } },
  };
}

/** The agent of a session, and the project in which that was started. */
export interface Agent {
  session: string;
  project: string;
}

/** The project for which an agent may keep a candidate by itself. Refuses if there is none. */
export function projectToKeepIn(candidate: Candidate, agent: Agent): string {
  const { id, verdict, evidence, proposal } = candidate;
  const met = evidence.findLast(({ session }) => session === agent.session) ??
    evidence.find(({ project }) => project === agent.project);
  if (!met) throw needsPerson("This candidate is another project's", id);
  if (verdict === "declined" || verdict === "removed") {
    throw needsPerson("The person has turned this candidate down", id);
  }
  if (isPlainRecovery(proposal)) return met.project || agent.project;
  throw needsPerson("From inside a session, only a plain recovery can be kept", id);
}

/** The error for what needs the person. The host asks them before it runs `lesson add`. */
export function needsPerson(cause: string, id: string): UserError {
  return new UserError(
    cause,
    `Run \`compound lesson add TEXT --from ${id}\`, which the person is asked to approve`,
  );
}

function kindOf(signature: Signature | undefined): string {
  const [cause] = SIGNS.find(([, sign]) => signature?.errorClass.match(sign)) ?? [];
  return cause && ERROR_KINDS[cause] || "an error";
}
