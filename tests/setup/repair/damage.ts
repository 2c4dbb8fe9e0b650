/** Ways in which a store's file gets damaged. */

import { DatabaseSync } from "node:sqlite";

export const PAGE = 4096;

export function overwrite(path: string, from: number, length: number): void {
  Deno.writeFileSync(path, Deno.readFileSync(path).fill(0x55, from, from + length));
}

/** Where a table's or an index's pages lie, in the order of their rows, and how many each holds. */
export function leavesOf(path: string, name: string) {
  using database = new DatabaseSync(path);
  const sql =
    "SELECT pgoffset, ncell FROM dbstat WHERE name = ? AND pagetype = 'leaf' ORDER BY path";
  return database.prepare(sql).all(name)
    .map(({ pgoffset, ncell }) => ({ at: Number(pgoffset), rows: Number(ncell) }));
}
