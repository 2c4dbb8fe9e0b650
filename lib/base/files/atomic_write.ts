import { dirname, join } from "node:path";
import { namesIn, removeIfThere } from "./entries.ts";
import { withFileErrors } from "./file_errors.ts";

export interface WriteOptions {
  /** The file's exact permissions. By default the umask decides. */
  mode?: number;
  /** Kept if the system allows it, so that a run under `sudo` does not take a file away. */
  owner?: Pick<Deno.FileInfo, "uid" | "gid">;
  /** Asked at the last moment. If it says no, nothing is replaced. */
  onlyIf?: () => boolean;
}

/** A name in `folder` for something that is not finished yet. */
export function temporaryPath(folder: string): string {
  return join(folder, `.compound-${crypto.randomUUID().slice(0, 8)}.tmp`);
}

/** What writers that were killed left in `folder`. */
export function temporariesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => /^\.compound-[0-9a-f]{8}\.tmp$/.test(name))
    .map((name) => join(folder, name));
}

/** Writes a file so that a reader, or a crash, finds all of the old content or all of the new. */
export function writeAtomically(path: string, text: string, options: WriteOptions = {}): boolean {
  const temporary = temporaryPath(dirname(path));
  try {
    writeDurably(temporary, new TextEncoder().encode(text), options);
    if (options.onlyIf?.() === false) return false;
    Deno.renameSync(temporary, path);
    return true;
  } finally {
    removeIfThere(temporary);
  }
}

function writeDurably(path: string, bytes: Uint8Array, { mode, owner }: WriteOptions): void {
  using file = Deno.openSync(path, { write: true, createNew: true, mode });
  while (bytes.length > 0) bytes = bytes.subarray(file.writeSync(bytes));
  file.syncSync();
  if (Deno.build.os === "windows") return;
  try {
    if (owner) Deno.chownSync(path, owner.uid, owner.gid);
  } catch (error) {
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
  }
  if (mode !== undefined) Deno.chmodSync(path, mode);
}

/** Writes a value as a JSON file, and any folder that it needs. */
export function writeJson(path: string, value: object): void {
  withFileErrors(path, "write", () => {
    Deno.mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
  });
}
