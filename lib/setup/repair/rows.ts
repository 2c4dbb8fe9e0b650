/** Reading a table around its damaged pages. */

import { UnavailableStore } from "../../base/unavailable_store.ts";
import type { Parameter, Store } from "../../store/store.ts";

export type Row = Record<string, Parameter>;

export interface SalvagedTable {
  rows: Row[];
  /** Whether no damage was met. */
  whole: boolean;
}

/** How far past the last row that could be read the search for another goes. */
const LONGEST_GAP = 100_000;

/** The rows of a table that can still be read. */
export function readTable(view: Store, table: string): SalvagedTable {
  const all = unlessGarbled(() => view.all<Row>(`SELECT * FROM ${table}`));
  if (all) return { rows: all, whole: true };
  const hasRowIds = unlessGarbled(() => view.all(`SELECT rowid FROM ${table} LIMIT 0`));
  return { rows: hasRowIds ? aroundDamage(view, table) : fromBothEnds(view, table), whole: false };
}

/** Each row is sought from the table's root, so a damaged page costs only the rows below it. */
function aroundDamage(view: Store, table: string): Row[] {
  const rows: Row[] = [];
  const sql = `SELECT rowid AS row_id, * FROM ${table} WHERE rowid >= ? ORDER BY rowid LIMIT 1`;
  // Steps grow with the gap, so that a table that is lost altogether is soon given up.
  for (let last = 0, gap = 1; gap <= LONGEST_GAP; gap += 1 + (gap >> 9)) {
    const found = unlessGarbled(() => view.all<Row & { row_id: number }>(sql, last + gap));
    if (found?.length === 0) break;
    if (!found?.[0] || found[0].row_id <= last) continue;
    rows.push(found[0]);
    [last, gap] = [found[0].row_id, 0];
  }
  return rows;
}

/** A table without row ids is in the order of its first column. */
function fromBothEnds(view: Store, table: string): Row[] {
  const rows: Row[] = [];
  for (const direction of ["ASC", "DESC"]) {
    const sql = `SELECT * FROM ${table} ORDER BY 1 ${direction} LIMIT 1 OFFSET ?`;
    for (let offset = 0, row; (row = unlessGarbled(() => view.get<Row>(sql, offset))); offset++) {
      rows.push(row);
    }
  }
  return rows;
}

/** The result of some work on rows that may be garbled, or undefined if they make it fail. */
export function unlessGarbled<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    // A full disk says nothing about the rows, and must not pass for their loss.
    if (error instanceof UnavailableStore) throw error;
    return undefined;
  }
}
