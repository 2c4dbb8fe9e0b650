/** Typed prompts in the index. A prompt counts once, however often it is seen. */

import { inBatches } from "../../store/bulk.ts";
import type { Parameter, Store } from "../../store/store.ts";
import type { Prompt } from "./method/prompt.ts";

/** A prompt with the project that it was typed in, which is "" outside any. */
export interface PlacedPrompt extends Prompt {
  project: string;
}

export interface StoredPrompt extends PlacedPrompt {
  theme: string | null;
}

/**
 * How far a prompt has got: its steps are still to be looked up, it has them, it has been compared
 * with the themes that exist, or it took part in the last grouping.
 */
export type Progress = "read" | "described" | "matched" | "grouped";

/** Holds for a prompt of whose session neither the transcript nor a call was ever read. */
export const UNOBSERVED = "(transcript IS NULL AND steps = '[]' AND before = '[]')";

// Rows cross from SQLite much faster as one JSON text than as objects.
const PROMPTS = `
  SELECT json_group_array(json_object(
    'id', id, 'session', session, 'project', project, 'at', at, 'source', source, 'skill', skill,
    'interrupted', interrupted, 'unobserved', ${UNOBSERVED}, 'theme', theme,
    'steps', json(steps), 'before', json(before), 'text', text)) AS prompts
  FROM (SELECT value AS wanted FROM json_each(?)) CROSS JOIN prompts ON prompts.rowid = wanted`;
const PROMPTS_PER_STATEMENT = 500;

/** Stores a prompt. `transcript` is null for one that only the host's list of inputs has. */
export function savePrompt(
  store: Store,
  prompt: PlacedPrompt,
  transcript: number | null,
  progress: Progress,
): void {
  const { id, session, project, at, source, skill = null, interrupted, steps, before, text } =
    prompt;
  // Transcripts are numbered oldest first, so a fork's copy stays with the session that typed it.
  store.run(
    `INSERT INTO prompts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?)
     ON CONFLICT DO UPDATE SET (transcript, session, progress, steps, before) =
       (excluded.transcript, excluded.session, excluded.progress, excluded.steps, excluded.before)
     WHERE excluded.transcript < transcript`,
    ...[id, transcript, Date.now(), session, project, at, source, skill, Number(interrupted)],
    ...[progress, JSON.stringify(steps), JSON.stringify(before), text],
  );
}

/** Drops what the host's list of inputs gave of a session, now that its transcript has come. */
export function dropListedPrompts(store: Store, session: string): void {
  store.run("DELETE FROM prompts WHERE session = ? AND transcript IS NULL", session);
}

/** Notes that a session's last turn has had more calls, so its prompts may have more steps. */
export function reopenLastTurn(store: Store, session: string): void {
  store.run(
    `UPDATE prompts SET progress = 'read' WHERE session = ?1 AND progress != 'read' AND at >= (
       SELECT coalesce(max(at), 0) FROM prompts WHERE session = ?1 AND source = 'turn')`,
    session,
  );
}

/** The prompts for which an SQL condition holds, oldest first. */
export function promptsWhere(
  store: Store,
  condition: string,
  ...values: Parameter[]
): StoredPrompt[] {
  const { rows } = store.get<{ rows: string }>(
    `SELECT json_group_array(rowid ORDER BY at, rowid) AS rows FROM prompts WHERE ${condition}`,
    ...values,
  )!;
  // A long history has the same sessions and steps over and over, and one copy of each will do.
  const copies = new Map<string, string>();
  const share = (text: string): string => copies.getOrInsert(text, text);
  return inBatches<number>(JSON.parse(rows), PROMPTS_PER_STATEMENT).flatMap((batch) => {
    const { prompts } = store.get<{ prompts: string }>(PROMPTS, JSON.stringify(batch))!;
    return (JSON.parse(prompts) as StoredPrompt[]).map((prompt) =>
      Object.assign(prompt, {
        session: share(prompt.session),
        project: share(prompt.project),
        skill: prompt.skill ?? undefined,
        interrupted: Boolean(prompt.interrupted),
        unobserved: Boolean(prompt.unobserved),
        steps: prompt.steps.map(share),
        before: prompt.before.map(share),
      })
    );
  });
}

export function promptsOfProject(store: Store, project: string): StoredPrompt[] {
  return promptsWhere(store, "project = ?", project);
}

export function promptsOfTheme(store: Store, theme: string): StoredPrompt[] {
  return promptsWhere(store, "theme = ?", theme);
}

export function promptsOfSession(store: Store, session: string): StoredPrompt[] {
  return promptsWhere(store, "session = ?", session);
}

/** The part of a history that is asked about. */
type Bounds = { since?: number; project?: string };

const WITHIN = "skill IS NULL AND at >= ? AND coalesce(?, project) = project";

/** The prompts of at most `length` characters that are in no theme. */
export function ungroupedPrompts(store: Store, bounds: Bounds, length: number): StoredPrompt[] {
  const condition = `${WITHIN} AND theme IS NULL AND length(text) <= ?`;
  return promptsWhere(store, condition, bounds.since ?? 0, bounds.project ?? null, length);
}

/** How many prompts were typed, calls of skills aside, and in how many sessions. */
export function countPrompts(store: Store, bounds: Bounds): { prompts: number; sessions: number } {
  return store.get(
    `SELECT count(*) AS prompts, count(DISTINCT session) AS sessions FROM prompts WHERE ${WITHIN}`,
    ...[bounds.since ?? 0, bounds.project ?? null],
  )!;
}
