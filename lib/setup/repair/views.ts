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

export interface View {
  store: Store;
  /** Whether the places of its tables are assumed, and not read from the file. */
  isGuess: boolean;
}

/** Bytes to be written over a copy, by their offset. */
type Patches = Map<number, Uint8Array>;

/**
 * The store at `path` with its log, then with a sound header in place of its own, and then with a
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
  const schema = firstSchema(join(scratch, "model.db"));
  const header = new Map([[0, schema.get(0)!.subarray(0, HEADER_BYTES)]]);
  for (const [index, patches] of [undefined, header, schema].entries()) {
    const copy = join(scratch, `${index}.db`);
    Deno.copyFileSync(path, copy);
    if (patches) patch(copy, patches);
    else if (entryAt(`${path}-wal`)) Deno.copyFileSync(`${path}-wal`, `${copy}-wal`);
    const store = new Store(copy, () => 0);
    try {
      yield { store, isGuess: patches === schema };
    } finally {
      store[Symbol.dispose]();
    }
    Deno.removeSync(copy);
  }
}

/** The pages that describe the tables, as the first migration writes them. */
function firstSchema(path: string): Patches {
  using model = new Store(path, () => 0);
  model.transaction(() => model.exec(MIGRATIONS[0]!.sql));
  const bytes = Deno.readFileSync(path).fill(0, ...COUNTS);
  return new Map(
    model.all<{ at: number }>("SELECT pgoffset AS at FROM dbstat WHERE name = 'sqlite_schema'")
      .map(({ at }) => [at, bytes.subarray(at, at + PAGE_BYTES)]),
  );
}

function patch(path: string, patches: Patches): void {
  using file = Deno.openSync(path, { write: true });
  for (const [offset, bytes] of patches) {
    file.seekSync(offset, Deno.SeekMode.Start);
    file.writeSync(bytes);
  }
}
