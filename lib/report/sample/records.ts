/** The sample's forges and refusals. They need a model and git, so only their rows are made. */

import { DAY_MS } from "../../base/limits.ts";
import { addFact, noFacts } from "../../gates/claims/evidence.ts";
import { closingStatement, judgeStatement } from "../../gates/claims/judge.ts";
import { docObjection } from "../../gates/doc/gate.ts";
import type { GateRow, Objection } from "../../gates/gate.ts";
import { recordUse } from "../../learn/history/uses.ts";
import type { Details, Kind } from "../../skills/forge/ledger.ts";
import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";

/** One project's sessions. `today` is the time of day at which each of them starts. */
export interface SampleLedger {
  store: Store;
  project: string;
  today: number;
}

const MINUTE_MS = 60_000;

export function recordGates({ store, project, today }: SampleLedger): void {
  function row(daysAgo: number, action: GateRow["action"], { gate, reason }: Objection): void {
    const detail = { gate, action, reason, session: `shop-${daysAgo}`, project } satisfies GateRow;
    appendToLedger(store, "gate", gate, detail, today - daysAgo * DAY_MS);
  }
  const evidence = noFacts();
  addFact(evidence, { type: "edit", at: today, file: "src/orders" });
  const [figures, tests] = judgeStatement(
    closingStatement("I moved 1,495 rows. All tests pass."),
    evidence,
  );

  row(17, "refused", figures!);
  row(9, "refused", docObjection(["src/orders", "src/totals"]));
  row(9, "overridden", { gate: "doc", reason: "A rename, with no change that a user sees" });
  row(3, "refused", tests!);
}

/** A forge that ends in the installed skill at `path`, and one that is given up. */
export function recordForges(ledger: SampleLedger, path: string): void {
  const skill = "release";
  const release = forge(ledger, skill, 19, "We do these release steps every week. Keep them.");
  release.round(3);
  release.round(0);
  release.row("done", {
    ...release.outcome("Tags a version, writes its notes and publishes it"),
    skill,
    scope: "global",
    path,
    digest: "",
    fingerprint: "",
    adopted: false,
    description: "Use when asked to release.",
    routing: "verified",
    evaluation: "unevaluated",
    report: null,
    forced: false,
  });
  release.row("apply", { skill, outcome: "used", evidence: "Published v2.4.0", session: null });
  const evidence = "v2.4.1 went out with its notes";
  release.row("verdict", { skill, verdict: "WORKED", evidence, forced: false, session: null });
  for (const daysAgo of [12, 5, 2]) {
    const at = ledger.today - daysAgo * DAY_MS;
    const origin = { session: `shop-${daysAgo}`, agent: "", cwd: ledger.project, at };
    const use = { id: `use-${daysAgo}`, skill, typed: false, ran: true };
    recordUse(ledger.store, { ...origin, ...use, type: "use", driver: "person" }, ledger.project);
  }

  const reset = forge(ledger, "reset-db", 6, "Make a skill of resetting the database.");
  reset.round(2);
  reset.row("fail", { ...reset.outcome("One command does it: a lesson is enough"), reaped: false });
}

interface SampleForge {
  row<K extends Kind>(kind: K, detail: Details[K]): void;
  round(blocking: number): void;
  outcome(message: string): Details["clear"];
}

/** Starts a forge whose rows follow each other by seven minutes. */
function forge(ledger: SampleLedger, name: string, daysAgo: number, trigger: string): SampleForge {
  const { store, project, today } = ledger;
  const plan = { steps: 5, budget: 2 };
  let [durationMs, rounds] = [0, 0];
  const row: SampleForge["row"] = (kind, detail) => {
    const at = today - daysAgo * DAY_MS + durationMs;
    appendToLedger(store, kind, name, { forge: name, name, project, ...detail }, at);
    durationMs += 7 * MINUTE_MS;
  };
  const origin = { triggerKind: "user-prompt", from: null, session: `shop-${daysAgo}` } as const;
  row("start", { ...plan, ...origin, summary: name, trigger });
  return {
    row,
    round: (blocking) =>
      row("round", { round: ++rounds, blocking, total: blocking, subsystems: null, shapes: null }),
    outcome: (message) => ({ ...plan, message, step: plan.steps, rounds, durationMs }),
  };
}
