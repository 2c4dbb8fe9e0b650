/** The real event behind a forge, a lesson or a candidate. */

import { UserError } from "../../base/errors.ts";
import { callsOfSession } from "../../learn/history/calls.ts";
import { lessonsById } from "../../learn/lessons/catalog.ts";
import { findLesson, listLessons } from "../../learn/lessons/keep.ts";
import type { Candidate } from "../../learn/queue/candidates.ts";
import { candidatesById, findCandidate } from "../../learn/queue/decide.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { rowsOf } from "./ledger.ts";
import { forgesNamed } from "./records.ts";

export interface Incident {
  /** What it was taken from, such as "lesson 3f9a01bc22". */
  origin: string;
  /** The closest thing on record to the request. */
  prompt: string;
  /** What was learned, which is the answer and so stays out of the prompt where it can. */
  learned: string;
}

/** `id` is a forge's name, or the start of a lesson's or a candidate's id. */
export function findIncident(workspace: Workspace, id: string): Incident {
  const { store, here } = workspace;
  const forges = forgesNamed(store, id);
  const forge = forges.find(({ project }) => project === here.project) ?? forges[0];
  if (forge) {
    const [start] = rowsOf(store, ["start"], forge.id);
    const prompt = start?.trigger ??
      (start?.from && minedIncident(workspace, start.from)?.prompt) ??
      forge.summary;
    return { origin: `forge ${forge.name}`, prompt, learned: forge.summary };
  }
  const incident = id === "" ? undefined : minedIncident(workspace, id);
  if (incident) return incident;
  throw new UserError(
    `No forge, lesson or candidate is called "${id}"`,
    "See `compound forge list`, `compound lesson list` or `compound queue list`",
  );
}

function minedIncident(workspace: Workspace, id: string): Incident | undefined {
  const prefix = id.toLowerCase();
  const lessons = [...listLessons(workspace), ...lessonsById(workspace.store, prefix)];
  if (lessons.some((lesson) => lesson.id.startsWith(prefix))) {
    const lesson = findLesson(workspace, id);
    const [candidate] = candidatesById(workspace, lesson.lineage);
    const command = candidate ? failedCommand(workspace, candidate) : lesson.triggers.commands?.[0];
    const prompt = taskOf(command) ?? lesson.text;
    return { origin: `lesson ${lesson.id}`, prompt, learned: lesson.text };
  }
  if (candidatesById(workspace, prefix).length > 0) {
    const candidate = findCandidate(workspace, id);
    const prompt = taskOf(failedCommand(workspace, candidate)) ?? candidate.text;
    return { origin: `candidate ${candidate.id}`, prompt, learned: candidate.text };
  }
  return undefined;
}

/** The latest call that went wrong. */
function failedCommand(
  { store }: Workspace,
  { evidence, proposal }: Candidate,
): string | undefined {
  const latest = evidence.at(-1);
  const call = latest && callsOfSession(store, latest.session).find(({ id }) => id === latest.call);
  return call?.kind === "shell" ? call.input : proposal.command;
}

/** Prompts are never recorded, so the call has to stand for the request. */
function taskOf(command: string | undefined): string | undefined {
  return command && `Do what this command is meant to do: ${command}`;
}
