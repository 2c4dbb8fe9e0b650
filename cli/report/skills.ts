/** The skills report, in words. */

import { counted, dayOf } from "../../lib/base/text.ts";
import { type ForgedSkill, type SkillsReport, skillsReport } from "../../lib/report/skills.ts";
import type { UseCounts } from "../../lib/skills/forge/uses.ts";
import { NOT_RECORDED, period, whole } from "../base/figures.ts";
import { type LabelOf, projectLabel, projectLabels } from "../base/layout.ts";
import type { Report } from "./report.ts";
import { type Block, type Card, type Fact, note, tableOf, type Tone } from "./view.ts";

const TONES: Record<string, Tone> = { WORKED: "good", MISFIRED: "bad" };

const NONE_FORGED = note(
  "No skill has been forged. /compound-learn makes some from what you keep typing.",
);

export const SKILLS: Report<SkillsReport> = {
  gather: ({ stores, launch, filter }) => skillsReport(stores, launch, filter),
  describe: (report, { launch, filter }) => ({
    title: "Skills",
    scope: `forged, or installed for ${projectLabel(launch.project)}; ${
      period(report.since, filter.project)
    }`,
    blocks: [
      ...report.forged.length > 0 ? cardsOf(report.forged) : [NONE_FORGED],
      ...installedBlocks(report),
    ],
    decisions: report.decisions,
  }),
};

function cardsOf(forged: readonly ForgedSkill[]): Card[] {
  const labelOf = projectLabels(forged);
  return forged.map((skill) => cardOf(skill, labelOf));
}

function cardOf(forged: ForgedSkill, labelOf: LabelOf): Card {
  const { skill, forge, project, retired, triggered, built, applied, used, worked } = forged;
  const about = [
    `forged ${dayOf(Date.parse(built.at))}${forge === skill ? "" : ` as ${forge}`}`,
    labelOf(built.scope === "global" ? null : project),
    ...retired === null ? [] : [`retired: ${retired}`],
  ];
  const checks = `routing ${built.routing}, ${built.evaluation.replaceAll("_", " ")}`;
  const isUnseen = worked?.useSeen === false &&
    used.reuses + used.duringForge + used.scripted === 0;
  return {
    kind: "card",
    title: skill,
    about: about.join(" · "),
    verdict: worked
      ? `${worked.verdict}${isUnseen ? ", but no use was seen" : ""}`
      : "No verdict yet",
    tone: !isUnseen && TONES[worked?.verdict ?? ""] || "plain",
    facts: [
      triggered.text === null
        ? { label: "Triggered", value: NOT_RECORDED }
        : { label: "Triggered", value: `"${triggered.text}"`, detail: triggered.kind },
      {
        label: "Built",
        value: built.message,
        detail: `${built.rounds > 0 ? counted(built.rounds, "round") : "unreviewed"}, ${checks}`,
      },
      factWithEvidence(
        "Applied",
        applied?.outcome ?? (forged.fromTheme ? "at its theme's prompts" : "not yet"),
        applied?.evidence,
      ),
      ...useFacts(used),
      factWithEvidence("Worked", worked?.verdict ?? NOT_RECORDED, worked?.evidence),
    ],
  };
}

function factWithEvidence(label: string, value: string, evidence: string | null | undefined): Fact {
  return { label, value, detail: evidence ? `"${evidence}"` : undefined };
}

function useFacts({ reuses, lastReused, duringForge, scripted, failedCalls }: UseCounts): Fact[] {
  const apart = { "In its forge": duringForge, "By scripts": scripted, "Failed": failedCalls };
  return [
    {
      label: "Used since",
      value: counted(reuses, "time"),
      detail: lastReused ? `last on ${lastReused}` : undefined,
    },
    ...Object.entries(apart).filter(([, count]) => count > 0)
      .map(([label, count]) => ({ label, value: counted(count, "time"), detail: "not reuse" })),
  ];
}

function installedBlocks({ installed, neverFired }: SkillsReport): Block[] {
  if (installed.length === 0) return [note("No skill is installed here.")];
  if (installed.every(({ used }) => used === null)) {
    const names = installed.map(({ skill }) => skill).join(", ");
    return [note(`Installed: ${names}. Their uses are ${NOT_RECORDED}.`)];
  }
  const rows = installed.flatMap(({ skill, used }) => {
    if (!used) return [];
    const counts = [used.reuses, used.duringForge, used.scripted, used.failedCalls];
    return counts.some(Boolean) ? [[skill, ...counts.map(whole), used.lastReused ?? ""]] : [];
  });
  const columns = ["Installed", "Uses", "In its forge", "By scripts", "Failed", "Last use"];
  const never = { label: "Never fired", value: neverFired.join(", ") };
  return [
    ...tableOf(columns, rows),
    ...neverFired.length > 0 ? [{ kind: "facts", facts: [never] } satisfies Block] : [],
  ];
}
