/** Ways to look into a damaged store, each on a copy, so that the store itself stays as it is. */

import { dirname, join } from "node:path";
import { temporaryPath } from "../../base/files/atomic_write.ts";
import { entryAt } from "../../base/files/entries.ts";
import { MIGRATIONS } from "../../store/migrations.ts";
import { Store } from "../../store/store.ts";

/** SQLite's default, which no store departs from. */
const PAGE_BYTES = 4096;
const HEADER_BYTES = 100;
/** In the header: the count of pages, and then the free list. With zeros, SQLite goes by the file. */
const COUNTS = [28, 40] as const;

/** A page's first byte tells a table from an index, and has this added for a leaf. */
const LEAF = 8;

export interface View {
  store: Store;
  /** Whether the places of its tables are assumed, and not read from the file. */
  isGuess: boolean;
}

/** Bytes to be written over a copy, by their offset. */
type Patches = Map<number, Uint8Array>;

/**
 * The store at `path` with its log, then without it and with a sound header, and then with a
 * sound schema too. The last has only the first migration's tables: these start on the same pages in
 * every store.
 */
export function* viewsOf(path: string): Generator<View> {
  const scratch = temporaryPath(dirname(path));
  Deno.mkdirSync(scratch, { mode: 0o700 });
  try {
    yield* viewsIn(scratch, path);
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

function* viewsIn(scratch: string, path: string): Generator<View> {
  const schema = firstSchema(scratch, path);
  const header = new Map([[0, schema.get(0)!.subarray(0, HEADER_BYTES)]]);
  // SQLite would delete the log of an empty file, and the log may be all that is left.
  const isEmptied = Deno.statSync(path).size < PAGE_BYTES;
  for (const [index, patches] of [undefined, header, schema].entries()) {
    const copy = join(scratch, `${index}.db`);
    Deno.copyFileSync(path, copy);
    if (patches) patch(copy, patches);
    for (const suffix of !patches || isEmptied ? ["-wal", "-journal"] : []) {
      if (entryAt(path + suffix)) Deno.copyFileSync(path + suffix, copy + suffix);
    }
    const store = new Store(copy, () => 0);
    try {
      yield { store, isGuess: patches === schema };
    } finally {
      store[Symbol.dispose]();
    }
    Deno.removeSync(copy);
  }
}

/**
 * The pages that describe the tables, as the first migration writes them. Erasing free pages puts
 * the tables in other places, so of the two layouts this takes the one that the file fits better.
 */
function firstSchema(scratch: string, damaged: string): Patches {
  const path = join(scratch, "model.db");
  using model = new Store(path, () => 0);
  using file = Deno.openSync(damaged);
  const layoutAfter = (sql: string): { patches: Patches; fit: number } => {
    model.exec(sql);
    const bytes = Deno.readFileSync(path).fill(0, ...COUNTS);
    const pages = model.all<{ at: number; name: string }>(
      "SELECT pgoffset AS at, name FROM dbstat",
    );
    const schema = pages.filter(({ name }) => name === "sqlite_schema");
    return {
      patches: new Map(schema.map(({ at }) => [at, bytes.subarray(at, at + PAGE_BYTES)])),
      fit: pages.filter(({ at }) => byteAt(file, at) % LEAF === bytes[at]! % LEAF).length,
    };
  };
  const [made, erased] = [`BEGIN; ${MIGRATIONS[0]!.sql}; COMMIT`, "VACUUM"].map(layoutAfter);
  return (erased!.fit > made!.fit ? erased! : made!).patches;
}

function byteAt(file: Deno.FsFile, offset: number): number {
  const byte = new Uint8Array(1);
  file.seekSync(offset, Deno.SeekMode.Start);
  file.readSync(byte);
  return byte[0]!;
}

function patch(path: string, patches: Patches): void {
  using file = Deno.openSync(path, { write: true });
  for (const [offset, bytes] of patches) {
    file.seekSync(offset, Deno.SeekMode.Start);
    file.writeSync(bytes);
  }
}
