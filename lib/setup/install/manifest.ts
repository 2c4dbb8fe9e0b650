/** What an install did, written down before it is done, so that even half of one can be undone. */

import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../base/files/atomic_write.ts";
import type { Home } from "../../base/home.ts";
import type { Choices } from "./choices.ts";

/** What it takes to give a file back byte for byte. */
export interface EditRecord {
  /** The file without anything of ours. Absent if there was no file. */
  original?: string;
  /** The digest of what we last wrote there. */
  written: string;
}

export interface Manifest {
  /** The release that is wired, and the one before it. */
  release?: string;
  previous?: string;
  /** Every folder that was ever chosen for the launcher, the current one last. */
  binDirectories: string[];
  /** What the person chose, where they did. */
  choices?: Partial<Choices>;
  /** The word by which the hooks name the launcher. */
  command?: string;
  /** The settings were wired before the first install, by another home that shares them. */
  sharesSettings?: boolean;
  /** The folders that did not exist before. */
  folders: string[];
  /** The person's files that hold something of ours, by their path in the host's directory. */
  edits: Record<string, EditRecord>;
  /** The files of skills and agents that we wrote, likewise, with the digests that each may have. */
  shipped?: Record<string, string[]>;
}

// Loose, so that what a newer version wrote survives a rewrite by this one.
const schema: z.ZodType<Manifest> = z.looseObject({
  release: z.string().optional(),
  previous: z.string().optional(),
  binDirectories: z.array(z.string()),
  choices: z.record(z.string(), z.boolean()).optional(),
  command: z.string().optional(),
  sharesSettings: z.boolean().optional(),
  folders: z.array(z.string()),
  edits: z.record(
    z.string(),
    z.looseObject({ original: z.string().optional(), written: z.string() }),
  ),
  shipped: z.record(z.string(), z.array(z.string())).optional(),
});

export function manifestPath(home: Home): string {
  return join(home.app, "manifest.json");
}

/** The manifest, or an empty one if it is missing or damaged: nothing depends on having it. */
export function readManifest(home: Home): Manifest {
  try {
    return schema.parse(JSON.parse(Deno.readTextFileSync(manifestPath(home))));
  } catch {
    return { binDirectories: [], folders: [], edits: {} };
  }
}

/** Changes the manifest. It quotes the settings, which may hold secrets, so it is private. */
export function updateManifest(home: Home, change: (manifest: Manifest) => void): void {
  const manifest = readManifest(home);
  const before = JSON.stringify(manifest);
  change(manifest);
  if (JSON.stringify(manifest) === before) return;
  writeAtomically(manifestPath(home), `${JSON.stringify(manifest, null, 2)}\n`, { mode: 0o600 });
}
