import { messageOf } from "../../base/errors.ts";
import { realPath } from "../../store/project/checkout.ts";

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

  function visit(path: string, isFolder = false): void {
    if (seen.has(path)) return;
    seen.add(path);
    try {
      const info = isFolder ? undefined : Deno.statSync(path);
      if (info?.isFile) {
        const modified = info.mtime?.getTime() ?? 0;
        const born = Math.min(info.birthtime?.getTime() || modified, modified);
        files.push({ path, size: info.size, modified, born });
      } else if (isFolder || info?.isDirectory) {
        for (const entry of Deno.readDirSync(path)) visitEntry(`${path}/${entry.name}`, entry);
      }
    } catch (error) {
      unreadable.push({ path, problem: messageOf(error) });
    }
  }

  function visitEntry(path: string, { isSymlink, isDirectory }: Deno.DirEntry): void {
    const real = isSymlink ? realPath(path) : undefined;
    const isFolder = real ? Deno.statSync(real).isDirectory : isDirectory;
    if (isFolder || path.endsWith(".jsonl")) visit(real ?? path, isFolder);
  }

  for (const path of paths.flatMap((path) => realPath(path) ?? [])) visit(path);
  files.sort((a, b) => a.born - b.born || (a.path < b.path ? -1 : 1));
  return { files, unreadable };
}
