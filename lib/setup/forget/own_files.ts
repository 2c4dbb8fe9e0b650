/** The person's own files from which compound may have had a text. */

import { join } from "node:path";
import { filesUnder } from "../../base/files/entries.ts";
import type { Home } from "../../base/home.ts";
import { forEachStore } from "../../store/all_stores.ts";
import { realPath } from "../../store/project/checkout.ts";
import { allCheckouts } from "../../store/project/records.ts";

/** What compound reads or writes in a checkout. */
const IN_CHECKOUT = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude", ".compound"];
/** Other people's code, and copies of whole checkouts. */
const SKIPPED = /[\\/](?:node_modules|\.git|\.claude[\\/]worktrees)$/;

export interface OwnPaths {
  /** The checkouts that still exist. */
  roots: string[];
  /** Notes, lesson files and transcripts. */
  files: string[];
}

export function recordedPaths(state: string): OwnPaths {
  const found: OwnPaths[] = [];
  forEachStore(state, {
    sound(store): void {
      const files = store.all<{ path: string }>(
        "SELECT file AS path FROM lessons WHERE file IS NOT NULL UNION SELECT path FROM transcripts",
      );
      const roots = allCheckouts(store).map(({ root }) => root).filter((root) => realPath(root));
      found.push({ roots, files: files.map(({ path }) => path) });
    },
  });
  return { roots: found.flatMap(({ roots }) => roots), files: found.flatMap(({ files }) => files) };
}

/** Those, and all of the host's directory but for compound's own folder and the plugins. */
export function ownFiles({ host }: Home, { roots, files }: OwnPaths): string[] {
  const realHost = realPath(host) ?? host;
  const skipped = ["compound", "plugins"].map((name) => join(realHost, name));
  const inCheckouts = roots.flatMap((root) => IN_CHECKOUT.map((name) => join(root, name)));
  // These are often links into a folder of dotfiles.
  const inHost = ["CLAUDE.md", "settings.json", "skills", "."].map((name) => join(host, name));
  const places = new Set(
    [...inCheckouts, ...files, ...inHost].flatMap((path) => realPath(path) ?? []),
  );
  const skips = (path: string): boolean => SKIPPED.test(path) || skipped.includes(path);
  return [...new Set([...places].flatMap((path) => filesUnder(path, skips)))];
}
