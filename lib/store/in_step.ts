/** Changing a person's files in step with the store, whose commit comes last and can still fail. */

import { dirname } from "node:path";
import { temporaryPath } from "../base/files/atomic_write.ts";
import { entryAt, followLinks, unlessSystemError } from "../base/files/entries.ts";
import type { Store } from "./store.ts";

/**
 * Runs `change`, which replaces or removes some of `paths`, and puts them back if the store's open
 * transaction is not committed. Meanwhile each old file keeps a second name, so that putting it back
 * needs no room on the disk.
 */
export function changeInStep(store: Store, paths: readonly string[], change: () => void): void {
  using changed = new DisposableStack();
  for (
    const path of new Set(paths.flatMap((each) => unlessSystemError(() => followLinks(each)) ?? []))
  ) {
    const before = versionAt(path);
    const spare = temporaryPath(dirname(path));
    if (before) unlessSystemError(() => Deno.linkSync(path, spare));
    changed.defer(() => {
      const after = versionAt(path);
      store.whenEnded((committed) => {
        // What someone else has written since is not ours to undo.
        if (!committed && after !== before && versionAt(path) === after) {
          unlessSystemError(() => before ? Deno.renameSync(spare, path) : Deno.removeSync(path));
        }
        unlessSystemError(() => Deno.removeSync(spare));
      });
    });
  }
  change();
}

function versionAt(path: string): string | undefined {
  const info = unlessSystemError(() => entryAt(path));
  return info && [info.ino, info.size, info.mtime?.getTime()].join();
}
