/** The gates report, in words. */

import { parentOf, toForwardSlashes } from "../../lib/base/paths.ts";
import { counted, dayOf, oneLine, shorten } from "../../lib/base/text.ts";
import { MAX_REFUSALS } from "../../lib/gates/gate.ts";
import {
  type GateEvent,
  type GatesReport,
  gatesReport,
  type GateTally,
} from "../../lib/report/gates.ts";
import { NOT_RECORDED, period, whole } from "../base/figures.ts";
import { type LabelOf, projectLabels } from "../base/layout.ts";
import type { Report } from "./report.ts";
import { type Card, type Note, note, tableOf } from "./view.ts";

const COLUMNS = ["Gate", "Mode", "Refused", "Would refuse", "Overridden"];
const MOST_EVENTS = 12;
const LONGEST_REASON = 400;

const VERDICTS: Record<GateEvent["action"], Pick<Card, "verdict" | "tone">> = {
  refused: { verdict: "refused", tone: "bad" },
  would_refuse: { verdict: "would have refused", tone: "plain" },
  overridden: { verdict: "overridden", tone: "plain" },
};

const NOTHING_YET = note(
  "No gate has objected to anything. To see what they would have made of your history:",
  "compound replay",
);

export const GATES: Report<GatesReport> = {
  gather: ({ stores, filter }) =>
    gatesReport(stores.own, filter, parentOf(toForwardSlashes(stores.own.path))),
  describe(report, { filter }) {
    const labelOf = projectLabels([...report.exceptions, ...report.events]);
    return {
      title: "Gates",
      scope: period(report.since, filter.project),
      blocks: [
        ...tableOf(COLUMNS, report.gates.map(rowOf)),
        ...report.exceptions.map(({ project, gate, mode }) =>
          note(`In ${labelOf(project)}, the ${gate} gate is set to ${mode}.`)
        ),
        ...report.events.slice(0, MOST_EVENTS).map((event) => cardOf(event, labelOf)),
        ...report.events.length > 0 ? remarksOn(report) : [NOTHING_YET],
      ],
      decisions: report.decisions,
    };
  },
};

function rowOf({ gate, mode, counts }: GateTally): string[] {
  if (!counts) return [gate, mode, NOT_RECORDED, "", ""];
  return [gate, mode, ...[counts.refused, counts.wouldRefuse, counts.overridden].map(whole)];
}

function cardOf({ at, gate, action, reason, session, project }: GateEvent, labelOf: LabelOf): Card {
  const asked = gate === "policy" && action === "refused";
  return {
    kind: "card",
    title: `The ${gate} gate, in ${labelOf(project ?? "")}`,
    about: `${dayOf(Date.parse(at))}, session ${session.slice(0, 8)}`,
    ...asked ? { verdict: "asked you", tone: "plain" } : VERDICTS[action],
    facts: [{ label: "Reason", value: reason === null ? "none given" : joinLines(reason) }],
  };
}

/** The lines of a list have no full stop to part them. */
function joinLines(reason: string): string {
  return shorten(oneLine(reason.replace(/(?<![.:\s])\n/g, "; ")), LONGEST_REASON);
}

function remarksOn({ events, cappedSessions }: GatesReport): Note[] {
  const left = events.length - MOST_EVENTS;
  const capped = `In ${counted(cappedSessions, "session")} the gates reached their`;
  return [
    ...left > 0 ? [note(`\`--json\` lists ${whole(left)} more.`)] : [],
    ...cappedSessions > 0 ? [note(`${capped} ${MAX_REFUSALS} refusals.`)] : [],
  ];
}
