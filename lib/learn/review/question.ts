/** Putting together what a review sends. */

import { Buffer } from "node:buffer";
import { UserError } from "../../base/errors.ts";
import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import { toForwardSlashes } from "../../base/paths.ts";
import { counted } from "../../base/text.ts";
import { sessionOfPath, transcriptsFolder } from "../../host/folders.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import type { Store } from "../../store/store.ts";
import { callsOfSession, type PlacedCall } from "../history/calls.ts";
import { findTranscripts } from "../history/find_transcripts.ts";
import { type Candidate, waitingCandidates } from "../queue/candidates.ts";
import { mine } from "../queue/mine.ts";
import { scan } from "../scan/scan.ts";
import { callLine, digestOf, fitting } from "./digest.ts";
import { excerpt } from "./excerpt.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import { openReviews, type Question } from "./records.ts";
import { TERMS } from "./terms.ts";

/** As many as can be answered within the tokens allowed. */
const MAX_CANDIDATES = 25;
const RECOVERIES_SHOWN = 2;
const DIGEST_HEADING = "# The session's digest";

/** The session that a person named, by its id or the start of it. */
export function findSession(workspace: Workspace, typed: string): string {
  const indexed = workspace.store.all<{ key: string }>("SELECT key FROM sessions");
  const known = new Set([
    ...indexed.map(({ key }) => key),
    ...allTranscripts(workspace).map(sessionOfPath),
  ]);
  if (known.has(typed)) return typed;
  const [session, ...others] = [...known].filter((key) => typed !== "" && key.startsWith(typed));
  if (session === undefined) {
    throw new UserError(
      `No session has the id "${typed}"`,
      "Give the id that `/status` shows in Claude Code, or leave it out",
    );
  }
  if (others.length === 0) return session;
  throw new UserError(`Several sessions start with "${typed}"`, "Give more of the id");
}

/** The question about the queue and, if one is given, a session. Undefined if there is none to ask. */
export async function draftQuestion(
  workspace: Workspace,
  session: string | undefined,
): Promise<Question | undefined> {
  const { store } = workspace;
  const transcripts = session === undefined
    ? []
    : allTranscripts(workspace).filter((path) => sessionOfPath(path) === session);
  await scan(store, transcripts);
  mine(store);

  const room = TERMS.requestBytes - sizeOf(`${DIGEST_HEADING}\n`);
  const offered = findUnadvised(store, session).slice(0, MAX_CANDIDATES)
    .map((candidate) => ({ ...candidate, section: sectionOf(store, candidate) }));
  const chosen = fitting(offered, session === undefined ? room : room / 2, (each) => each.section);
  if (chosen.length === 0) return undefined;

  const lines = chosen.map(({ section }) => section);
  if (session !== undefined) {
    const left = room - Buffer.byteLength(lines.join("\n"));
    lines.push(DIGEST_HEADING, ...digestOf(store, session, transcripts, left));
  }
  return {
    session: session ?? null,
    candidates: Object.fromEntries(chosen.map(({ id, text }) => [id, text])),
    material: lines.join("\n").trimEnd(),
  };
}

/** The bytes that are sent for some material, the instructions included. */
export function sizeOf(material: string): number {
  return Buffer.byteLength(INSTRUCTIONS + material);
}

function allTranscripts({ home }: Workspace): string[] {
  const { files } = findTranscripts([transcriptsFolder(toForwardSlashes(home.host))]);
  return files.map(({ path }) => path);
}

/** The waiting candidates that no answer was paid for, the session's own first. */
function findUnadvised(store: Store, session: string | undefined): Candidate[] {
  const paidFor = openReviews(store).flatMap(({ question }) => Object.keys(question.candidates));
  const isOwn = ({ evidence }: Candidate): boolean =>
    evidence.some((each) => each.session === session);
  // An audit can be judged only with its session's digest.
  const rank = (each: Candidate): number =>
    Number(isOwn(each)) + Number(!!each.policy.pointsToSession);
  return waitingCandidates(store)
    .filter((each) => !each.advice && !paidFor.includes(each.id))
    .filter((each) => !each.policy.pointsToSession || isOwn(each))
    .sort((a, b) => rank(b) - rank(a));
}

function sectionOf(store: Store, candidate: Candidate): string {
  const { id, source, sessions, text } = candidate;
  return [
    `# Candidate ${id} (${source}, seen in ${counted(sessions, "session")})`,
    `lesson: ${excerpt(text, MAX_LESSON_LENGTH)}`,
    ...recoveriesOf(store, candidate).map(callLine),
    "",
  ].join("\n");
}

/** The latest failures behind a candidate, each with the call that worked, while they are indexed. */
function recoveriesOf(store: Store, { evidence }: Candidate): PlacedCall[] {
  return evidence.filter(({ recovery }) => recovery !== null).slice(-RECOVERIES_SHOWN)
    .flatMap(({ session, call, recovery }) =>
      callsOfSession(store, session).filter(({ id }) => id === call || id === recovery)
    );
}
