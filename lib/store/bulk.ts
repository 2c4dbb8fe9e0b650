import { BULK_COMMIT_MS } from "../base/limits.ts";
import { pause, type Store } from "./store.ts";

// Longer than a waiting hook sleeps between its tries.
const GAP_MS = 5;

const heldSinceGap = new WeakMap<Store, number>();

/** Writes many items in short transactions, with gaps in which waiting hooks get their turn. */
export function inBursts<Item>(
  store: Store,
  items: readonly Item[],
  write: (item: Item) => void,
): void {
  for (let next = 0; next < items.length;) {
    let held = heldSinceGap.get(store) ?? 0;
    store.transaction(() => {
      const start = performance.now() - held;
      do {
        write(items[next++]!);
        held = performance.now() - start;
      } while (next < items.length && held < BULK_COMMIT_MS / 2);
    });
    const due = held >= BULK_COMMIT_MS / 2;
    heldSinceGap.set(store, due ? 0 : held);
    if (due) pause(GAP_MS);
  }
}

/** `items` in runs of `size`, of which the last may be shorter. */
export function inBatches<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from(
    { length: Math.ceil(items.length / size) },
    (_, n) => items.slice(n * size, (n + 1) * size),
  );
}
