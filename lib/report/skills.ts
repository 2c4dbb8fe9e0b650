/** What became of each forged skill, and how often every installed one is used. */

import type { Row } from "../forge/ledger.ts";
import { verdictCommand } from "../forge/next_steps.ts";
import { storiesIn, type Story } from "../forge/story.ts";
import { allUses, type Use } from "../history/uses.ts";
import { type InstalledSkill, installedSkills } from "../host/installed_skills.ts";
import type { Launch } from "../host/session_files.ts";
import { shellWord } from "../host/wiring.ts";
import type { Filter } from "../mining/overview.ts";
import type { Stores } from "../queue/candidates.ts";
import { dayOf } from "../text.ts";
import type { Decision } from "./decision.ts";

/** Each call or typed command is in exactly one of the counts. */
export interface Tally {
  /** It ran, in a session that no script drove, and not as a part of its own forge. */
  reuses: number;
  failedCalls: number;
  duringForge: number;
  scripted: number;
  lastReused: string | null;
}

export interface ForgedSkill {
  skill: string;
  forge: string;
  lineage: string;
  project: string;
  retired: string | null;
  triggered: { text: string | null; kind: Row<"start">["triggerKind"]; from: string | null };
  built: Pick<Row<"done">, "message" | "description" | "scope" | "routing" | "evaluation"> & {
    at: string;
    rounds: number;
  };
  applied: Pick<Row<"apply">, "outcome" | "evidence"> | null;
  used: Tally;
  worked: Pick<Row<"verdict">, "verdict" | "evidence"> | null;
}

export interface SkillsReport {
  since: string | null;
  forged: ForgedSkill[];
  /** Null in place of a tally where no session at all is on record. */
  installed: { skill: string; used: Tally | null }[];
  neverFired: string[];
  decisions: Decision[];
}

export function skillsReport(stores: Stores, launch: Launch, filter: Filter): SkillsReport {
  const { since = 0, project } = filter;
  const uses = allUses(stores.index)
    .filter((use) => use.at >= since && (!project || use.project === project));
  const stories = storiesIn(stores.own);
  const current = stories.filter(({ replaced }) => !replaced);
  const onRecord = uses.length > 0 || stores.index.get("SELECT 1 FROM sessions") !== undefined;

  const forged = current.flatMap((story) => {
    const { done, placed } = story;
    if (!done || project && placed?.scope === "project" && done.project !== project) return [];
    const own = uses.filter((use) => isUseOf(story, use));
    const isRecent = Math.max(done.at, story.verdict?.at ?? 0) >= since || own.length > 0;
    return isRecent ? forgedSkill(story, done, tally(own, [story])) : [];
  });
  const installed = installedSkills(launch).map((skill) => {
    const own = uses.filter((use) => isCalled(skill, use, launch));
    return { skill: skill.name, used: onRecord ? tally(own, stories) : null };
  }).sort((a, b) => (b.used?.reuses ?? 0) - (a.used?.reuses ?? 0));
  return {
    since: filter.since === undefined ? null : dayOf(since),
    forged,
    installed,
    neverFired: installed
      .filter(({ used }) => used && used.reuses + used.duringForge + used.scripted === 0)
      .map(({ skill }) => skill),
    decisions: forged.flatMap((each) => decisionOn(each, stories)),
  };
}

/** How often a forge's skill has really been used, of all `uses`. */
export function reusesOf(story: Story, uses: readonly Use[]): number {
  return tally(uses.filter((use) => isUseOf(story, use)), [story]).reuses;
}

/** A namesake in another project is another skill, and so is one from before or after its life. */
function isUseOf(story: Story, { skill, project, at }: Use): boolean {
  const { placed, start, retired } = story;
  return placed?.skill === skill && (placed.scope === "global" || placed.project === project) &&
    at >= start.at && at <= (retired?.at ?? Infinity);
}

/** The `name` in its frontmatter calls a skill too. */
function isCalled({ name, fields, scope }: InstalledSkill, use: Use, { project }: Launch): boolean {
  return [name, fields.name].includes(use.skill) && (scope === "global" || use.project === project);
}

/** The first try on the original problem ends the forge's own work, so it is no reuse either. */
function isPartOf(story: Story, use: Use): boolean {
  const { start, close, applies: [apply] } = story;
  if (!close || !isUseOf(story, use)) return false;
  return use.at <= close.at || (use.session === start.session && use.at <= (apply?.at ?? Infinity));
}

function tally(uses: readonly Use[], stories: readonly Story[]): Tally {
  const counts = { reuses: 0, failedCalls: 0, duringForge: 0, scripted: 0 };
  let lastReused: string | null = null;
  for (const use of uses) {
    if (!use.ran) counts.failedCalls++;
    else if (stories.some((story) => isPartOf(story, use))) counts.duringForge++;
    else if (use.driver === "script") counts.scripted++;
    else {
      counts.reuses++;
      lastReused = dayOf(use.at);
    }
  }
  return { ...counts, lastReused };
}

function forgedSkill(story: Story, done: Row<"done">, used: Tally): ForgedSkill {
  const { start, rounds, applies, verdict, retired } = story;
  const { message, description, routing, evaluation } = done;
  const { scope } = story.placed ?? done;
  const apply = applies.at(-1);
  const at = new Date(done.at).toISOString();
  return {
    skill: done.skill,
    forge: start.name,
    lineage: start.lineage,
    project: start.project,
    retired: retired?.why ?? null,
    triggered: { text: start.trigger, kind: start.triggerKind, from: start.from },
    built: { at, message, description, scope, rounds: rounds.length, routing, evaluation },
    applied: apply ? { outcome: apply.outcome, evidence: apply.evidence } : null,
    used,
    worked: verdict ? { verdict: verdict.verdict, evidence: verdict.evidence } : null,
  };
}

function decisionOn(forged: ForgedSkill, stories: readonly Story[]): Decision | [] {
  const { skill, retired, applied, worked } = forged;
  if (retired !== null) return [];
  if (worked?.verdict === "MISFIRED") {
    return {
      reason:
        `The skill "${skill}" misled the agent. Have it repaired and judged again, or retire it`,
      command: `compound skill retire ${shellWord(skill)} --why TEXT`,
    };
  }
  if (worked || applied?.outcome !== "used" || hasFailedSince(forged, stories)) return [];
  return {
    reason: `The skill "${skill}" was applied, and has no verdict`,
    command: verdictCommand(skill),
  };
}

/** A name whose latest forge failed takes no verdict, so none is asked for. */
function hasFailedSince(
  { skill, project, built }: ForgedSkill,
  stories: readonly Story[],
): boolean {
  return stories.some(({ close }) =>
    close?.kind === "fail" && close.name === skill && close.project === project &&
    close.at >= Date.parse(built.at)
  );
}
