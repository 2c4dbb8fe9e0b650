/** Sparing a long queue the backtests that a few new calls cannot change. */

import type { Store } from "../../store/store.ts";
import { lastCall } from "../history/calls.ts";
import { unquoted, WORD } from "../triggers/match_input.ts";

// A first word that is all one `WORD` is the program that `backtest` looks for. Others are left to it.
// The limits keep SQLite from working the command out again at each mention.
const SKIP = `
  UPDATE candidates SET tested = ?1 WHERE tested = ?2 AND (
    SELECT program != '' AND program NOT GLOB '*[^A-Za-z0-9_.+-]*'
      AND program NOT IN (SELECT value FROM json_each(?3))
    FROM (SELECT substr(command, 1, instr(command || ' ', ' ') - 1) AS program
      FROM (SELECT proposal ->> 'command' AS command LIMIT 1) LIMIT 1))`;

/** Where calls are fewer than candidates, carries on each backtest whose program no new call names. */
export function skipBacktests(store: Store): void {
  const upTo = lastCall(store);
  const { from, candidates } = store.get<{ from: number; candidates: number }>(
    `SELECT coalesce(max(tested), 0) AS "from", count(*) AS candidates FROM candidates`,
  )!;
  if (from >= upTo || upTo - from > candidates) return;
  const words = store.all<{ input: string }>(
    "SELECT input FROM calls WHERE seq > ? AND seq <= ? AND kind = 'shell'",
    ...[from, upTo],
  ).flatMap(({ input }) => unquoted(input).match(WORD) ?? []);
  store.run(SKIP, upTo, from, JSON.stringify(words));
}
