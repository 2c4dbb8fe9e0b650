/** The standing context report, in words. */

import { counted } from "../../lib/base/text.ts";
import { type ContextReport, contextReport } from "../../lib/report/context.ts";
import type { StaleReference } from "../../lib/report/stale_references.ts";
import { NOT_RECORDED, percent, whole } from "../base/figures.ts";
import { projectLabel } from "../base/layout.ts";
import type { Report } from "./report.ts";
import type { Bars, Block, Note, View } from "./view.ts";

const LARGEST_SKILLS = 5;

const NOTHING_LOADS: Note = {
  kind: "note",
  text: "No CLAUDE.md, rule, memory or skill of yours loads here. A note would be the first:",
  command: 'compound lesson add "TEXT" --tier note',
};

export const CONTEXT: Report<ContextReport> = {
  gather: ({ stores, launch, filter }) => contextReport(stores.own, launch, filter.since),
  describe: (report) => ({
    title: "Standing context",
    scope: `what loads into every session in ${projectLabel(report.directory)}`,
    blocks: report.files.length + report.listing.skills.length > 0
      ? blocksOf(report)
      : [NOTHING_LOADS],
    decisions: report.decisions,
  }),
};

const STALE_REASONS = { import: "Loads nothing", path: "Gone since git tracked it" };

/** The report with its stale references. Those are asked of git, so a summary does without. */
export function contextWith(stale: StaleReference[]): Report<ContextReport> {
  const rows = stale.map(({ file, reference, kind }) => [reference, file, STALE_REASONS[kind]]);
  const table: Block = { kind: "table", columns: ["Stale reference", "In", "Why"], rows };
  return {
    gather: (inputs) => ({ ...CONTEXT.gather(inputs), stale }),
    describe(report, inputs): View {
      const view = CONTEXT.describe(report, inputs);
      return rows.length > 0 ? { ...view, blocks: [...view.blocks, table] } : view;
    },
  };
}

function blocksOf(report: ContextReport): Block[] {
  const { characters, ownCharacters, listing, delivered } = report;
  const share = characters > 0 ? ` (${percent(ownCharacters, characters)})` : "";
  const largest = listing.skills.slice(0, LARGEST_SKILLS).map((
    skill,
  ) => [skill.name, whole(skill.characters)]);
  const skills: Block = {
    kind: "table",
    columns: ["Largest in the listing", "Characters"],
    rows: largest,
  };
  return [
    {
      kind: "facts",
      headline: true,
      facts: [
        { label: "Always loaded", value: counted(characters, "character") },
        {
          label: "compound's share",
          value: `${whole(ownCharacters)} of ${whole(characters)}${share}`,
        },
        {
          label: "Skill listing",
          value: `${whole(listing.characters + listing.bundledCharacters)} of ${
            whole(listing.budget)
          }`,
          detail: `about ${whole(listing.bundledCharacters)} are Claude Code's own`,
        },
        {
          label: "Added by hooks",
          value: delivered ? counted(delivered.characters, "character") : NOT_RECORDED,
          detail: delivered ? `later, over ${counted(delivered.sessions, "session")}` : undefined,
        },
      ],
    },
    fileBars(report),
    ...largest.length > 0 ? [skills] : [],
  ];
}

function fileBars({ files, listing }: ContextReport): Bars {
  const skills = { ...listing, name: `Listing of ${counted(listing.skills.length, "skill")}` };
  const named = files.map((file) => ({
    ...file,
    name: file.kind === "import" ? `@${file.name}` : file.name,
  }));
  return {
    kind: "bars",
    title: "Characters, file by file",
    bars: [...named, ...listing.skills.length > 0 ? [skills] : []].map((
      { name, characters, overBound },
    ) => ({
      label: name,
      amount: characters,
      text: `${overBound ? "too long: " : ""}${whole(characters)}`,
      tone: overBound ? "bad" : "plain",
    })),
  };
}
