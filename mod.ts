/**
 * Read Claude Code's transcripts, find the mistakes that were recovered from, and match lessons.
 * This is the code that `compound learn` and the hooks run. It writes nothing, and needs no install.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { findCandidates, matchLessons, readTranscript } from "@skill-compounder/compound";
 *
 * // In this session `npm test` failed, and `pnpm test` worked.
 * const calls = readTranscript(await Deno.readTextFile("monday.jsonl"));
 * const [match] = matchLessons(findCandidates(calls), { command: "cd web && npm test" });
 *
 * assert.match(match!.lesson.text, /Use `pnpm test` instead/);
 * ```
 *
 * @module
 */

export { type Candidate, findCandidates } from "./lib/api/find_candidates.ts";
export {
  type Lesson,
  type Match,
  matchLessons,
  type Occasion,
  type Triggers,
} from "./lib/api/match_lessons.ts";
export { type Call, readTranscript } from "./lib/api/read_transcript.ts";
