/** What forges write in the ledger. Reports need nothing else, so they outlast an export. */

import type { z } from "zod";
import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import type { Forge } from "./forge.ts";
import type { DETAILS } from "./row_shapes.ts";

/** The details of each kind of row. */
export type Details = { [Each in keyof typeof DETAILS]: z.output<(typeof DETAILS)[Each]> };

export type Kind = keyof Details;

/** A row. `forge` is the forge's id; it is null only for the retirement of a skill never forged. */
export type Row<K extends Kind = Kind> = {
  [Each in K]: Details[Each] & {
    kind: Each;
    at: number;
    lineage: string;
    forge: Each extends "retire" ? string | null : string;
    name: string;
    project: string;
  };
}[K];

type Subject = Pick<Forge, "name" | "lineage" | "project"> & { id: string | null };

export function record<K extends Kind>(
  store: Store,
  { id, name, lineage, project }: Subject,
  kind: K,
  detail: Details[K],
): void {
  appendToLedger(store, kind, lineage, { forge: id, name, project, ...detail });
}

/** The rows of some kinds, oldest first: of all forges, or of the one with this id. */
export function rowsOf<K extends Kind>(
  store: Store,
  kinds: readonly K[],
  forge?: string,
): Row<K>[] {
  return store.all<{ at: number; kind: K; lineage: string; detail: string }>(
    `SELECT at, kind, lineage, detail FROM ledger
     WHERE kind IN (SELECT value FROM json_each(?1)) AND (?2 IS NULL OR detail ->> 'forge' = ?2)
     ORDER BY at, id`,
    JSON.stringify(kinds),
    forge ?? null,
  ).map(({ detail, ...row }) => ({ ...JSON.parse(detail), ...row }));
}

/** The trigger of the theme that a forge grew from. */
export function themeOf(store: Store, { id }: Pick<Forge, "id">): string | undefined {
  return rowsOf(store, ["start"], id)[0]?.theme;
}
