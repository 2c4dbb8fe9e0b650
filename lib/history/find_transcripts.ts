import { messageOf } from "../errors.ts";
import { realPath } from "../project/checkout.ts";

/** A transcript on disk. */
export interface TranscriptFile {
  path: string;
  size: number;
  modified: number;
  born: number;
}

/** A file or folder that could not be read. */
export interface Unreadable {
  path: string;
  problem: string;
}

/** The transcripts at or below `paths`, oldest first. A path that does not exist holds none. */
export function findTranscripts(
  paths: readonly string[],
): { files: TranscriptFile[]; unreadable: Unreadable[] } {
  const files: TranscriptFile[] = [];
  const unreadable: Unreadable[] = [];
  const seen = new Set<string>();

  function visit(path: string): void {
    if (seen.has(path)) return;
    seen.add(path);
    try {
      const { isFile, isDirectory, size, mtime, birthtime } = Deno.statSync(path);
      const modified = mtime?.getTime() ?? 0;
      const born = Math.min(birthtime?.getTime() || modified, modified);
      if (isFile) files.push({ path, size, modified, born });
      for (const entry of isDirectory ? Deno.readDirSync(path) : []) {
        const child = `${path}/${entry.name}`;
        const real = entry.isSymlink ? realPath(child) : child;
        const isFolder = entry.isSymlink
          ? real && Deno.statSync(real).isDirectory
          : entry.isDirectory;
        if (isFolder || entry.name.endsWith(".jsonl")) visit(real ?? child);
      }
    } catch (error) {
      unreadable.push({ path, problem: messageOf(error) });
    }
  }

  for (const path of paths.flatMap((path) => realPath(path) ?? [])) visit(path);
  files.sort((a, b) => a.born - b.born || (a.path < b.path ? -1 : 1));
  return { files, unreadable };
}
