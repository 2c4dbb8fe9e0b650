/** A large collection of lessons, of every kind and scope that a hook has to consider. */

import type { Lesson, Triggers } from "../../../lib/learn/lessons/lesson.ts";
import type { Random } from "./random.ts";
import { name, noun, verb } from "./text.ts";

/** The two lessons that the bench sets off. */
export const REMINDER = { command: "npm run serve", text: "Start the database before the server" };
export const GUARD = { command: "npm run deploy", text: "Use pnpm run deploy" };

const KEYS = `git diff,git status,git push,git commit,git log,npm run,npm test,pnpm vitest,pytest
  ,cargo test,cargo build,make,docker compose,gh pr,python3,grep,tail`.split(/\s*,/);

const flagged = (r: Random, key: string) => `${key} --${verb(r)}-${noun(r)}`;

const TRIGGERS: [weight: number, (r: Random, key: string) => Triggers][] = [
  // Mined lessons have a signature, and a command too where the backtest allows one.
  [30, (r, key) => ({
    signatures: [{ key, errorClass: `error: unknown option '--${name(r)}'` }],
    commands: [flagged(r, key)],
    fixes: [flagged(r, key)],
    exact: true,
  })],
  [20, (r, key) => ({ signatures: [{ key, errorClass: `fatal: cannot ${name(r)} <path>` }] })],
  [15, (r, key) => ({ commands: [flagged(r, key)] })],
  [12, (r) => ({ errors: [`could not ${verb(r)} the ${noun(r)}`] })],
  [10, (r) => ({ keywords: [verb(r), noun(r), noun(r)] })],
  [9, (r) => ({ paths: [`src/${noun(r)}/**/${verb(r)}_*.ts`] })],
  [4, (r) => ({ tools: [`mcp__${noun(r)}__${name(r)}`] })],
];

/** Three in ten are global, and as many belong to the first project, where the bench works. */
export function makeLessons(r: Random, count: number, projects: readonly string[]): Lesson[] {
  const lesson = (fields: Pick<Lesson, "tier" | "project" | "text" | "triggers">): Lesson => {
    const id = r.hex(8);
    const scope = fields.project === null ? "global" : "project";
    return { id, lineage: id, created: Date.now(), scope, why: null, file: null, ...fields };
  };
  const busiest = projects[0]!;
  const planted = ([["reminder", REMINDER], ["guard", GUARD]] as const).map(
    ([tier, { command, text }]) =>
      lesson({ tier, project: busiest, text, triggers: { commands: [command] } }),
  );
  const others = Array.from({ length: count - planted.length }, () => {
    const triggers = r.weighted(TRIGGERS)(r, r.pick(KEYS));
    return lesson({
      tier: triggers.commands && r.chance(0.25) ? "guard" : "reminder",
      project: r.weighted([[3, null], [3, busiest], [4, r.pick(projects.slice(1))]]),
      text: `To ${verb(r)} the ${noun(r)}, run \`${name(r)}\` first, or the ${noun(r)} is stale.`,
      triggers,
    });
  });
  return [...planted, ...others];
}
