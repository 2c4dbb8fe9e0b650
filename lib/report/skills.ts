/** What became of each forged skill, and how often every installed one is used. */

import type { SuggestedStep } from "../base/suggested_step.ts";
import { dayOf } from "../base/text.ts";
import { type InstalledSkill, installedSkills } from "../host/installed_skills.ts";
import type { Launch } from "../host/session_files.ts";
import { shellWord } from "../host/wiring.ts";
import { allUses, type Use } from "../learn/history/uses.ts";
import type { Filter } from "../learn/mining/overview.ts";
import type { Stores } from "../learn/queue/candidates.ts";
import { verdictCommand } from "../skills/forge/forge.ts";
import { forgeHistories, type ForgeHistory } from "../skills/forge/history.ts";
import type { Row } from "../skills/forge/ledger.ts";
import { countUses, isUseOf, type UseCounts } from "../skills/forge/uses.ts";

export interface ForgedSkill {
  skill: string;
  forge: string;
  lineage: string;
  project: string;
  retired: string | null;
  triggered: { text: string | null; kind: Row<"start">["triggerKind"]; from: string | null };
  /** It was forged from a theme, and so has no first problem to be applied to. */
  fromTheme: boolean;
  built: Pick<Row<"done">, "message" | "description" | "scope" | "routing" | "evaluation"> & {
    at: string;
    rounds: number;
  };
  applied: Pick<Row<"apply">, "outcome" | "evidence"> | null;
  used: UseCounts;
  worked: Pick<Row<"verdict">, "verdict" | "evidence" | "useSeen"> | null;
}

export interface SkillsReport {
  since: string | null;
  forged: ForgedSkill[];
  /** Null in place of a tally where no session at all is on record. */
  installed: { skill: string; used: UseCounts | null }[];
  neverFired: string[];
  decisions: SuggestedStep[];
}

export function skillsReport(stores: Stores, launch: Launch, filter: Filter): SkillsReport {
  const { since = 0, project } = filter;
  const uses = allUses(stores.index)
    .filter((use) => use.at >= since && (!project || use.project === project));
  const histories = forgeHistories(stores.own);
  const current = histories.filter(({ replaced }) => !replaced);
  const onRecord = uses.length > 0 || stores.index.get("SELECT 1 FROM sessions") !== undefined;

  const forged = current.flatMap((history) => {
    const { done, placed } = history;
    if (!done || project && placed?.scope === "project" && done.project !== project) return [];
    const own = uses.filter((use) => isUseOf(history, use));
    const isRecent = Math.max(done.at, history.verdict?.at ?? 0) >= since || own.length > 0;
    return isRecent ? forgedSkill(history, done, countUses(own, [history])) : [];
  });
  const installed = installedSkills(launch).map((skill) => {
    const own = uses.filter((use) => isCalled(skill, use, launch));
    return { skill: skill.name, used: onRecord ? countUses(own, histories) : null };
  }).sort((a, b) => (b.used?.reuses ?? 0) - (a.used?.reuses ?? 0));
  return {
    since: filter.since === undefined ? null : dayOf(since),
    forged,
    installed,
    neverFired: installed
      .filter(({ used }) => used && used.reuses + used.duringForge + used.scripted === 0)
      .map(({ skill }) => skill),
    decisions: forged.flatMap((each) => decisionOn(each, histories)),
  };
}

/** The `name` in its frontmatter calls a skill too. */
function isCalled({ name, fields, scope }: InstalledSkill, use: Use, { project }: Launch): boolean {
  return [name, fields.name].includes(use.skill) && (scope === "global" || use.project === project);
}

function forgedSkill(history: ForgeHistory, done: Row<"done">, used: UseCounts): ForgedSkill {
  const { start, rounds, applies, verdict, retired } = history;
  const { message, description, routing, evaluation } = done;
  const { scope } = history.placed ?? done;
  const apply = applies.at(-1);
  const at = new Date(done.at).toISOString();
  return {
    skill: done.skill,
    forge: start.name,
    lineage: start.lineage,
    project: start.project,
    retired: retired?.why ?? null,
    triggered: { text: start.trigger, kind: start.triggerKind, from: start.from },
    fromTheme: start.theme !== undefined,
    built: { at, message, description, scope, rounds: rounds.length, routing, evaluation },
    applied: apply ? { outcome: apply.outcome, evidence: apply.evidence } : null,
    used,
    worked: verdict
      ? { verdict: verdict.verdict, evidence: verdict.evidence, useSeen: verdict.useSeen }
      : null,
  };
}

function decisionOn(forged: ForgedSkill, histories: readonly ForgeHistory[]): SuggestedStep | [] {
  const { skill, retired, applied, worked } = forged;
  if (retired !== null) return [];
  if (worked?.verdict === "MISFIRED") {
    return {
      reason:
        `The skill "${skill}" misled the agent. Have it repaired and judged again, or retire it`,
      command: `compound skill retire ${shellWord(skill)} --why TEXT`,
    };
  }
  if (worked || applied?.outcome !== "used" || hasFailedSince(forged, histories)) return [];
  return {
    reason: `The skill "${skill}" was applied, and has no verdict`,
    command: verdictCommand(skill),
  };
}

/** A name whose latest forge failed takes no verdict, so none is asked for. */
function hasFailedSince(
  { skill, project, built }: ForgedSkill,
  histories: readonly ForgeHistory[],
): boolean {
  return histories.some(({ close }) =>
    close?.kind === "fail" && close.name === skill && close.project === project &&
    close.at >= Date.parse(built.at)
  );
}
